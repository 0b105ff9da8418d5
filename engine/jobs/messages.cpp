#include "alea/app/cluster/messages.hpp"

#include <cstring>
#include <stdexcept>

namespace alea::app {
namespace {

struct Packer {
  void bytes(void* data, std::size_t size) { message.append(static_cast<const char*>(data), size); }

  std::string& message;
};

struct Unpacker {
  void bytes(void* data, std::size_t size) {
    if (size > message.size())
      throw std::runtime_error("a rank's message is cut short; run the same alea on all");
    std::memcpy(data, message.data(), size);
    message.remove_prefix(size);
  }

  std::string_view message;
};

// One list of the fields serves both ways.
template <class Way>
class Carrier : public Way {
 public:
  void operator()(auto&... parts) { (carry(parts), ...); }

 private:
  template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
  void carry(Plain& plain) {
    Way::bytes(&plain, sizeof plain);
  }

  template <class List>
    requires requires(List list) { list.resize(0); }
  void carry(List& list) {
    std::size_t size = list.size();
    carry(size);
    list.resize(size);
    for (auto& item : list) carry(item);
  }

  void carry(std::optional<Failure>& failure) {
    bool failed = failure.has_value();
    carry(failed);
    if (!failed) return;
    Failure& own = failure ? *failure : failure.emplace();
    (*this)(own.is_bad_input, own.place.source, own.place.line, own.place.column, own.message);
  }

  void carry(Sums& sums) {
    (*this)(sums.values, sums.squares, sums.products, sums.histogram, sums.extremes);
  }
  void carry(Tally& tally) { (*this)(tally.games, tally.sums, tally.neighbours); }
  void carry(Assignment& assignment) { (*this)(assignment.job, assignment.edges); }
  void carry(Reply& reply) {
    (*this)(reply.failure, reply.threads, reply.seconds, reply.policy, reply.tally);
  }
};

std::string pack(auto& content) {
  std::string message;
  Carrier<Packer>{{message}}(content);
  return message;
}

template <class Content>
Content unpack(std::string_view message) {
  Content content;
  Carrier<Unpacker>{{message}}(content);
  return content;
}

}  // namespace

Failure current_failure() {
  try {
    throw;
  } catch (const InputError& error) {
    return {true, error.place(), error.what()};
  } catch (const std::exception& error) {
    return {false, {}, error.what()};
  }
}

std::string packed(Assignment assignment) { return pack(assignment); }
std::string packed(Reply reply) { return pack(reply); }
Assignment unpack_assignment(std::string_view message) { return unpack<Assignment>(message); }
Reply unpack_reply(std::string_view message) { return unpack<Reply>(message); }

}  // namespace alea::app
