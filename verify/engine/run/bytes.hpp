#pragma once

// Plain values as messages between ranks: numbers, text, standard containers and aggregates of
// them.

#include <sstream>
#include <string>
#include <type_traits>

#include <boost/pfr/core.hpp>
#include <cereal/archives/binary.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/vector.hpp>

namespace cereal {

template <class Archive, class Value>
std::enable_if_t<std::is_class_v<Value> && (std::is_aggregate_v<Value> || std::is_trivial_v<Value>)>
serialize(Archive& archive, Value& value) {
  if constexpr (std::is_trivial_v<Value>) {
    archive(binary_data(&value, sizeof(value)));
  } else {
    boost::pfr::for_each_field(value, [&archive](auto& field) { archive(field); });
  }
}

}  // namespace cereal

namespace lemmata {

template <class Value>
std::string to_bytes(const Value& value) {
  std::ostringstream stream;
  cereal::BinaryOutputArchive{stream}(value);
  return std::move(stream).str();
}

template <class Value>
Value from_bytes(const std::string& bytes) {
  std::istringstream stream(bytes);
  Value value{};
  cereal::BinaryInputArchive{stream}(value);
  return value;
}

}  // namespace lemmata
