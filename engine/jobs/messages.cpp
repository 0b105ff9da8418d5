#include "engine/jobs/messages.hpp"

#include <array>
#include <cstring>
#include <stdexcept>

namespace alea {
namespace {

struct ByteWriter {
  void bytes(void* data, std::size_t size) { message.append(static_cast<const char*>(data), size); }

  std::string& message;
};

struct ByteReader {
  void bytes(void* data, std::size_t size) {
    if (size > message.size())
      throw std::runtime_error("a rank's message is cut short; run the same alea on all");
    std::memcpy(data, message.data(), size);
    message.remove_prefix(size);
  }

  std::string_view message;
};

// Serializes or deserializes, depending on Stream, so that each type's fields are listed once.
template <class Stream>
class Archive : public Stream {
 public:
  void operator()(auto&... parts) { (serialize(parts), ...); }

 private:
  template <class Plain>
    requires std::is_trivially_copyable_v<Plain>
  void serialize(Plain& plain) {
    Stream::bytes(&plain, sizeof plain);
  }

  template <class List>
    requires requires(List list) { list.resize(0); }
  void serialize(List& list) {
    std::size_t size = list.size();
    serialize(size);
    list.resize(size);
    for (auto& item : list) serialize(item);
  }

  template <class T>
    requires(!std::is_trivially_copyable_v<std::optional<T>>)
  void serialize(std::optional<T>& item) {
    bool has_value = item.has_value();
    serialize(has_value);
    if (has_value) serialize(item ? *item : item.emplace());
  }

  void serialize(Value& value) {
    std::size_t kind = value.data.index();
    (*this)(kind, value.place, value.key, value.key_place);
    static const std::array<Value::Data, std::variant_size_v<Value::Data>> empty = {
        Value::Table(), Value::List(), false, std::int64_t{0}, 0.0, std::string()};
    if (kind != value.data.index()) value.data = empty.at(kind);
    std::visit([this](auto& data) { this->serialize(data); }, value.data);
  }

  void serialize(Value::Table& table) { serialize(table.entries); }
  void serialize(Place& place) { (*this)(place.source, place.line, place.column); }
  void serialize(Study& study) {
    (*this)(study.command, study.configs, study.against, study.alpha, study.shard);
  }
  void serialize(Failure& failure) {
    (*this)(failure.is_bad_input, failure.place, failure.message, failure.is_interruption);
  }
  void serialize(Sums& sums) {
    (*this)(sums.values, sums.squares, sums.products, sums.histogram, sums.extremes, sums.left_out,
            sums.counts, sums.groups);
  }
  void serialize(ValueCounts& counts) {
    std::size_t most_bins = counts.most_bins();
    int bits = counts.bits();
    std::vector<ValueCounts::Bin> bins = counts.bins();
    (*this)(most_bins, bits, bins);
    counts = ValueCounts(most_bins, bits);
    for (const ValueCounts::Bin& bin : bins) counts.add(bin.least, bin.count);
  }
  void serialize(Tally& tally) { (*this)(tally.games, tally.sums, tally.neighbours); }
  void serialize(Assignment& assignment) {
    (*this)(assignment.job, assignment.edges, assignment.whole_jobs);
  }
  void serialize(PlayedGames& played) {
    (*this)(played.job, played.policy, played.ranges, played.variables, played.tally,
            played.stopped);
  }
  void serialize(WorkerReply& reply) {
    (*this)(reply.failure, reply.threads, reply.seconds, reply.policy, reply.tally,
            reply.whole_jobs);
  }
};

std::string pack(auto& content) {
  std::string message;
  Archive<ByteWriter>{{message}}(content);
  return message;
}

template <class Content>
Content unpack(std::string_view message) {
  Content content;
  Archive<ByteReader>{{message}}(content);
  return content;
}

}  // namespace

std::string packed(Study study) { return pack(study); }
std::string packed(Assignment assignment) { return pack(assignment); }
std::string packed(WorkerReply reply) { return pack(reply); }
Study unpack_study(std::string_view message) { return unpack<Study>(message); }
Assignment unpack_assignment(std::string_view message) { return unpack<Assignment>(message); }
WorkerReply unpack_reply(std::string_view message) { return unpack<WorkerReply>(message); }

}  // namespace alea
