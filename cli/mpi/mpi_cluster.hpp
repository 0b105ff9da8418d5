#pragma once

#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <thread>

#include "engine/jobs/cluster.hpp"

namespace alea {

// MPI's own error handler ends the job on any failure, so no call's result needs a check.
class MpiCluster final : public Cluster {
 public:
  // MPI 3 counts bytes in an int, so a message goes in chunks of at most this size.
  explicit MpiCluster(std::size_t chunk = std::size_t{1} << 30U) : chunk_(chunk) {
    int provided = 0;
    MPI_Init_thread(nullptr, nullptr, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
  }

  ~MpiCluster() override { MPI_Finalize(); }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  int rank() const override { return rank_; }
  int size() const override { return size_; }

  std::string broadcast(std::string message) override {
    wait_for_all();
    std::uint64_t length = message.size();
    MPI_Bcast(&length, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    message.resize(length);
    in_chunks(message,
              [](char* bytes, int count) { MPI_Bcast(bytes, count, MPI_CHAR, 0, MPI_COMM_WORLD); });
    return message;
  }

  // Not MPI_Gatherv, which needs the total length of the messages to fit in an int.
  Names gather(const std::string& message) override {
    wait_for_all();
    const std::uint64_t length = message.size();
    std::vector<std::uint64_t> lengths(size_);
    MPI_Gather(&length, 1, MPI_UINT64_T, lengths.data(), 1, MPI_UINT64_T, 0, MPI_COMM_WORLD);
    if (rank_ > 0) {
      in_chunks(message, [](const char* bytes, int count) {
        MPI_Send(bytes, count, MPI_CHAR, 0, 0, MPI_COMM_WORLD);
      });
      return {};
    }
    Names messages = {message};
    for (int rank = 1; rank < size_; ++rank) {
      in_chunks(messages.emplace_back(lengths[rank], '\0'), [&](char* bytes, int count) {
        MPI_Recv(bytes, count, MPI_CHAR, rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      });
    }
    return messages;
  }

 private:
  void in_chunks(auto& message, const auto& transfer) const {
    for (std::size_t done = 0; done < message.size(); done += chunk_)
      transfer(&message[done], static_cast<int>(std::min(chunk_, message.size() - done)));
  }

  // MPI waits by spinning, which would take a core from the ranks that are still at work.
  static void wait_for_all() {
    MPI_Request barrier = MPI_REQUEST_NULL;
    MPI_Ibarrier(MPI_COMM_WORLD, &barrier);
    int done = 0;
    for (MPI_Test(&barrier, &done, MPI_STATUS_IGNORE); done == 0;
         MPI_Test(&barrier, &done, MPI_STATUS_IGNORE)) {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }

  std::size_t chunk_;
  int rank_ = 0;
  int size_ = 1;
};

}  // namespace alea
