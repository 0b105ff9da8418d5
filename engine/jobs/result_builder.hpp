// A command's report while it is being made, so that an interruption can take what there is.
#pragma once

#include <mutex>

#include "alea/app/play/job.hpp"

namespace alea::app {

// Any thread may call these.
class Findings {
 public:
  // Checks the request, and makes room for a part of the report from each of its jobs.
  const Plan& open(Request request);

  void post(std::size_t job, Report part);
  void post_end(Timing timing, Names failures);

  // For a command that has no jobs.
  void post_whole(Report report);

  // The parts as one report, which is partial unless every job has posted all its games.
  Report take();

  // The report so far. Whoever posts after this waits for ever, so the process must then end.
  Report interrupt();

  // While it lives, an interruption first calls `halt`, which posts the work under way.
  class Watch {
   public:
    Watch(Findings& findings, std::function<void()> halt);
    ~Watch();
    Watch(const Watch&) = delete;
    Watch& operator=(const Watch&) = delete;

   private:
    Findings& findings_;
  };

 private:
  Report assemble();

  std::mutex halt_mutex_;
  std::function<void()> halt_;
  std::mutex mutex_;
  std::optional<Plan> plan_;
  std::vector<std::optional<Report>> parts_;
  Report report_ = {.partial = true};  // apart from the parts
};

}  // namespace alea::app
