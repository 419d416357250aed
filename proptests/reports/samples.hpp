#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "lemmata/reports/results.hpp"

namespace lemmata::test {

/// Text that would be markup, a formula or a path if it were not kept as text.
inline std::vector<std::string> awkward_texts() {
  return {"\"><script>document.title='ran'</script><img src=x>{{style_html}}",
          "x^(</sup><b>) ]]> <!-- &amp;",
          "a | b \\| `c` [d](e) ![f](g) *h*",
          "../../up",
          "/rooted",
          "=1+1,\"2\"",
          "two\n\n# lines\r\n",
          std::string("\0\x01\x1b[2J\x7f\xc2\x9b", 9),
          "\xff\xc3 \xed\xa0\x80 \xef\xbf\xbf x_\xe2\x88"};
}

/// A claim with every field set, and `text` in each that holds text.
inline ClaimResult claim_saying(const std::string& text) {
  const Witness witness{{text, WitnessValue::Shape::kScalar, {{text}}}};
  const Series series{text, Series::Style::kCurve, {{0, 1}, {1, NAN}, {2, 3, 2, HUGE_VAL}}};
  return {.id = text,
          .title = text,
          .source = text,
          .basis = Basis::kPrinted,
          .statement = text,
          .hypotheses = text,
          .verdict = Verdict::kRefuted,
          .evidence = Evidence::kExact,
          .reason = text,
          .finding = text,
          .fault = text,
          .cases = {200, 3},
          .tier_gap = 3.1e-15,
          .ulps = 14,
          .figures = {{text, text}},
          .gates = {{text, 0.1, 0.2}},
          .witness = witness,
          .witness_claim = text,
          .control = {{text, Verdict::kRefuted, text, witness}},
          .checks = {{text, text, Verdict::kRefuted, text}},
          .plots = {{text, {text, true}, {text}, {series}}},
          .tables = {{text, {text}, {{text}}}},
          .theorems = {{text, text, text, true}},
          .not_exported = text,
          .command = text};
}

/// A document with `text` wherever text can stand.
inline Results results_saying(const std::string& text) {
  return {.version = text,
          .seed = UINT64_MAX,
          .bits = 256,
          .claims = {claim_saying(text)},
          .skipped = {{text + "/heavy", text}},
          .shard = {{1, 2, {text}, {text}}},
          .regressions = {{text, text}, {text + "/gone", text}},
          .seconds = {{text, 0.25}}};
}

}  // namespace lemmata::test
