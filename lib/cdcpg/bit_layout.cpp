#include "lemmata/cdcpg/bit_layout.hpp"

#include <bit>
#include <utility>

namespace lemmata::cdcpg {

BitLayout::BitLayout(Matrix<int> hops, const std::vector<bool>& has_state,
                     const std::vector<bool>& has_action)
    : hops_(std::move(hops)) {
  const auto take_bit = [this] { return static_cast<Bits>(std::exchange(pairs_, 2 * pairs_)); };
  for (const bool has : has_state) state_bits_.push_back(has ? take_bit() : 0);
  states_ = pairs_;
  for (const bool has : has_action) action_bits_.push_back(has ? take_bit() : 0);
}

std::vector<int> BitLayout::neighbourhood(int agent, int radius) const {
  std::vector<int> near;
  for (int j = 0; j < agents(); ++j) {
    if (hops_(agent, j) <= radius) near.push_back(j);
  }
  return near;
}

Bits BitLayout::window(int agent, int radius) const {
  Bits bits = 0;
  for (const int j : neighbourhood(agent, radius)) bits |= state_bit(j) | action_bit(j);
  return bits;
}

Bits BitLayout::state_window(int agent, int radius) const {
  return window(agent, radius) & static_cast<Bits>(states_ - 1);
}

Index bin_count(Bits window) { return Index{1} << std::popcount(window); }

Index bin_of(Index pair, Bits window) {
  Index bin = 0;
  for (Index place = 1; window != 0; window &= window - 1, place *= 2) {
    if ((pair >> std::countr_zero(window) & 1) != 0) bin |= place;
  }
  return bin;
}

}  // namespace lemmata::cdcpg
