#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>

#include <nlohmann/json.hpp>

namespace lemmata::json {

/// An object's members in their order. Unlike nlohmann::ordered_map it appends without a search,
/// and grows without copying, so a document of any width or depth takes linear time.
template <class Key, class Mapped, class... Unused>
struct MemberList : std::vector<std::pair<Key, Mapped>> {
  using key_type = Key;
  using mapped_type = Mapped;
  using key_compare = std::equal_to<>;

  Mapped& operator[](const Key& key) { return this->emplace_back(key, nullptr).second; }
};

using Value = nlohmann::basic_json<MemberList>;
using Members = Value::object_t;

}  // namespace lemmata::json
