#include "lemmata/language/core/terms/budget.hpp"

#include "lemmata/engine/check.hpp"

namespace lemmata::language {
namespace {

constexpr Work kBetweenChecks = 1'000'000;

struct Budget;
thread_local Budget* current = nullptr;

struct Budget {
  Work left;
  Work next_check = left;
  const std::function<void()>& check_time;
  Budget* outer = current;

  Budget(Work work, const std::function<void()>& check) : left(work), check_time(check) {
    current = this;
  }
  ~Budget() { current = outer; }
  Budget(const Budget&) = delete;
  Budget& operator=(const Budget&) = delete;

  [[nodiscard]] bool is_spent() const { return left < 0; }
};

}  // namespace

void spend(Work work) {
  if (current == nullptr) return;
  current->left -= work;
  if (current->left >= current->next_check) return;
  if (current->is_spent()) throw OutOfTime();
  current->next_check = std::max<Work>(current->left - kBetweenChecks, 0);
  current->check_time();
}

void check_time() {
  if (current != nullptr) current->check_time();
}

std::int64_t size_of(const Rational& x) {
  return static_cast<std::int64_t>(mpz_size(mpq_numref(x.backend().data())) +
                                   mpz_size(mpq_denref(x.backend().data())));
}

void spend_on(const Rational& x, const Rational& y) {
  const std::int64_t m = size_of(x);
  const std::int64_t n = size_of(y);
  spend(10 * (m + n) + 80 * std::min(m, n) + m * n / 2);
}

bool fits_budget(Work work, const std::function<void()>& check_time,
                 const std::function<void()>& task) {
  Budget budget(work, check_time);
  try {
    task();
    return true;
  } catch (const OutOfTime&) {
    if (!budget.is_spent()) throw;
    return false;
  }
}

}  // namespace lemmata::language
