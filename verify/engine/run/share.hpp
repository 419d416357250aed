#pragma once

#include <vector>

#include "lemmata/engine/check.hpp"
#include "lemmata/engine/run/bytes.hpp"
#include "lemmata/engine/run/ranks.hpp"

namespace lemmata {

/// parallel_map over the ranks as well as the threads. `body` must do nothing but return its
/// result, since each rank makes only some of the calls.
template <class Body>
auto share(std::size_t count, const Body& body) {
  if (!can_share()) return parallel_map(count, body);
  std::vector<std::invoke_result_t<const Body&, std::size_t>> results;
  results.reserve(count);
  for (const std::string& bytes :
       share_bytes(count, [&body](std::size_t i) { return to_bytes(body(i)); })) {
    results.push_back(from_bytes<typename decltype(results)::value_type>(bytes));
  }
  return results;
}

/// The same, giving up at the context's deadline.
template <class Body>
auto share(const Context& context, std::size_t count, const Body& body) {
  return share(count, [&](std::size_t i) {
    context.throw_if_out_of_time();
    return body(i);
  });
}

}  // namespace lemmata
