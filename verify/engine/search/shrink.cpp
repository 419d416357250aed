#include "lemmata/engine/search/shrink.hpp"

#include <algorithm>
#include <bit>
#include <limits>

namespace lemmata {
namespace {

constexpr std::uint64_t kAllBits = std::numeric_limits<std::uint64_t>::max();

/// Fewer leading bits first, and then the smaller.
std::pair<int, std::uint64_t> complexity(std::uint64_t word) {
  return {-std::countr_zero(word), word};
}

bool simpler(const Tape& a, const Tape& b) {
  if (a.size() != b.size()) return a.size() < b.size();
  return std::ranges::lexicographical_compare(a, b, {}, complexity, complexity);
}

class Shrinker {
 public:
  Shrinker(Tape tape, const StillFails& still_fails, int attempts)
      : tape_(std::move(tape)), still_fails_(still_fails), attempts_(attempts) {}

  Tape run() && {
    for (Tape before; before != tape_ && attempts_ > 0;) {
      before = tape_;
      for (std::size_t i = 0; i < tape_.size(); ++i) simplify_word(i);
      for (const std::size_t length : {8, 4, 3, 2, 1}) delete_runs(length);
    }
    return std::move(tape_);
  }

 private:
  bool accept(const Tape& candidate) {
    if (attempts_ <= 0 || candidate == tape_) return false;
    --attempts_;
    const std::optional<Tape> read = still_fails_(candidate);
    if (!read || !simpler(*read, tape_)) return false;
    tape_ = *read;
    return true;
  }

  bool accept_word(std::size_t i, std::uint64_t word) {
    if (complexity(word) >= complexity(tape_[i])) return false;
    Tape candidate = tape_;
    candidate[i] = word;
    return accept(candidate);
  }

  /// Zero, or else the fewest leading bits that still fail.
  void simplify_word(std::size_t i) {
    if (accept_word(i, 0)) return;
    for (const int bits : {1, 2, 3, 4, 6, 8, 12, 16, 24, 32}) {
      const std::uint64_t dropped = kAllBits >> bits;
      if (accept_word(i, tape_[i] & ~dropped) || accept_word(i, (tape_[i] | dropped) + 1)) return;
    }
  }

  void delete_runs(std::size_t length) {
    for (std::size_t end = tape_.size(); end >= length; end = std::min(end - 1, tape_.size())) {
      Tape candidate = tape_;
      const auto last = candidate.begin() + static_cast<std::ptrdiff_t>(end);
      candidate.erase(last - static_cast<std::ptrdiff_t>(length), last);
      accept(candidate);
    }
  }

  Tape tape_;
  const StillFails& still_fails_;
  int attempts_;
};

}  // namespace

Tape shrink(Tape tape, const StillFails& still_fails, int attempts) {
  return Shrinker(std::move(tape), still_fails, attempts).run();
}

Tape mutate(Tape tape, Stream& stream) {
  if (tape.empty()) return tape;
  for (int changes = 1 + stream.below(2); changes > 0; --changes) {
    std::uint64_t& word = tape[stream.below(static_cast<int>(tape.size()))];
    const int kind = stream.below(8);
    const std::uint64_t step = stream.word() >> (1 + stream.below(12));
    if (kind == 0) {
      word = 0;
    } else if (kind == 1) {
      word = stream.word();
    } else if (kind % 2 == 0) {
      word += std::min(step, kAllBits - word);
    } else {
      word -= std::min(step, word);
    }
  }
  return tape;
}

}  // namespace lemmata
