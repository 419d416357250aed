#include "lemmata/numeric/random.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <vector>

#include <Random123/threefry.h>

#include "lemmata/numeric/kernels/random_batch.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

TEST(Random, VectorWordsAreThoseOfRandom123) {
  on_every_vector_target([] {
    for_all(20, [](Choices& choices) {
      Stream stream = choices.stream();
      const std::array key{stream.word(), stream.word()};
      const std::uint64_t first = stream.word();
      std::array<std::uint64_t, kernels::kRandomBatch> words{};
      kernels::random_words(key, first, words.data());
      for (std::size_t i = 0; i < words.size() / 2; ++i) {
        const auto block = r123::Threefry2x64()({{first + i, 0}}, {{key[0], key[1]}});
        EXPECT_EQ(words[i], block[0]);
        EXPECT_EQ(words[words.size() / 2 + i], block[1]);
      }
    });
  });
}

TEST(Random, NormalsAreIndependentAndNormal) {
  on_every_vector_target([] {
    constexpr int kCount = 200'000;
    std::vector<double> z(kCount);
    Stream(7).fill_normal(z);
    // Box–Muller's two outputs are 32 apart.
    for (const int lag : {1, 32}) {
      double sum = 0;
      for (int i = lag; i < kCount; ++i) sum += z[i] * z[i - lag];
      EXPECT_LT(std::abs(sum), 5.5 * std::sqrt(kCount));
    }
    // Dvoretzky–Kiefer–Wolfowitz, at level 1e-7.
    std::ranges::sort(z);
    double distance = 0;
    for (int i = 0; i < kCount; ++i) {
      distance =
          std::max(distance, std::abs(std::erfc(-z[i] / std::sqrt(2)) / 2 - (i + 0.5) / kCount));
    }
    EXPECT_LT(distance, std::sqrt(std::log(2e7) / (2 * kCount)));
  });
}

TEST(Random, FillingGivesTheSameNormalsAsDrawing) {
  Stream one_by_one(3);
  Stream in_bulk(3);
  for (const std::size_t count : {1, 70, 0, 57, 200}) {
    std::vector<double> values(count);
    in_bulk.fill_normal(values);
    for (const double value : values) EXPECT_EQ(value, one_by_one.normal());
  }
}

TEST(Random, AForkDependsOnItsNameAlone) {
  Stream used(1);
  used.word();
  const Stream fresh(1);
  EXPECT_EQ(used.fork("a").word(), fresh.fork("a").word());
  const std::set<std::uint64_t> firsts{Stream(1).word(),         fresh.fork(0).word(),
                                       fresh.fork(1).word(),     fresh.fork("").word(),
                                       fresh.fork("ab").word(),  fresh.fork("ba").word(),
                                       Stream(2).fork(0).word(), fresh.fork("a").fork("b").word()};
  EXPECT_EQ(firsts.size(), 8);
}

}  // namespace
}  // namespace lemmata::test
