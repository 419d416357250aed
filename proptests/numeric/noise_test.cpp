#include "lemmata/numeric/noise.hpp"

#include <bit>

#include <gtest/gtest.h>

#include "lemmata/numeric/kernels/random_batch.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

TEST(Noise, HasTheNormalLawOnEveryVectorTarget) {
  on_every_vector_target([] {
    constexpr Index kCount = 1 << 20;
    Noise noise{Stream(1)};
    const Vector<double> z = noise.normals(kCount, 1);
    ASSERT_LE(z.cwiseAbs().maxCoeff(), 6.56);
    for (const double edge : {-4.0, -3.0, -1.5, -0.5, 0.0, 0.1, 1.0, 2.0, 3.0, 4.0}) {
      const double p = std::erfc(-edge / sqrt(2.0)) / 2;
      EXPECT_NEAR(static_cast<double>((z.array() < edge).count()) / kCount, p,
                  5 * sqrt(p * (1 - p) / kCount));
    }
    // 64 apart lie the two halves of a Box–Muller pair, and 128 apart two batches.
    const Vector<double> squares = z.array().square() - 1;
    for (const Index lag : {1, 32, 64, 128}) {
      EXPECT_NEAR(z.head(kCount - lag).dot(z.tail(kCount - lag)), 0, 5 * sqrt(kCount));
      EXPECT_NEAR(squares.head(kCount - lag).dot(squares.tail(kCount - lag)), 0, 10 * sqrt(kCount));
    }
  });
}

TEST(Noise, IsBoxMullerInSinglePrecisionOnEveryVectorTarget) {
  on_every_vector_target([] {
    using kernels::kRandomBatch;
    std::array<double, 2 * kRandomBatch * kernels::kSingleBatches> normals{};
    std::array<std::uint64_t, kRandomBatch> words{};
    for (std::uint64_t batch = 0; batch < 400; ++batch) {
      const std::size_t place = batch % kernels::kSingleBatches;
      const std::uint64_t first = batch * kRandomBatch / 2;
      if (place == 0) kernels::single_precision_normals({1, 2}, first, normals.data());
      kernels::random_words({1, 2}, first, words.data());
      const auto halves = std::bit_cast<std::array<std::int32_t, 2 * kRandomBatch>>(words);
      const double* pairs = &normals[2 * kRandomBatch * place];
      for (std::size_t i = 0; i < kRandomBatch; ++i) {
        const double radius = sqrt(-2 * log(abs(static_cast<float>(halves[i] | 1)) * 0x1p-31));
        const double angle = halves[kRandomBatch + i] * 0x1p-31 * pi<double>();
        ASSERT_NEAR(pairs[i], radius * cos(angle), 8 * 0x1p-24 * radius);
        ASSERT_NEAR(pairs[kRandomBatch + i], radius * sin(angle), 8 * 0x1p-24 * radius);
      }
    }
  });
}

TEST(Noise, NeverRepeatsADraw) {
  Noise noise{Stream(1)};
  std::vector<double> firsts;
  for (const Index count : {3, 1000, 50, 5000, 1, 1024, 1024}) {
    firsts.push_back(noise.normals(count, 1)(0));
  }
  std::ranges::sort(firsts);
  EXPECT_EQ(std::ranges::adjacent_find(firsts), firsts.end());
}

}  // namespace
}  // namespace lemmata::test
