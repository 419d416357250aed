#include "fuzz/targets.hpp"

#include <cmath>

#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include "lemmata/certify/rational.hpp"
#include "lemmata/inputs/matrix_reader.hpp"
#include "lemmata/reports/json.hpp"
#include "lemmata/scenarios/weather_file.hpp"

namespace lemmata::test {
namespace {

/// The name of a file in memory that holds the bytes until the next call.
std::filesystem::path file_of(std::string_view bytes) {
  static const int descriptor = memfd_create("input", 0);
  if (ftruncate(descriptor, 0) != 0 || pwrite(descriptor, bytes.data(), bytes.size(), 0) < 0)
    throw std::system_error(errno, std::generic_category());
  return fmt::format("/proc/self/fd/{}", descriptor);
}

/// Each double that a reader gives must be the exact value, rounded.
template <class Reader>
bool read_matrix(std::string_view bytes) {
  try {
    Reader quick(file_of(bytes));
    std::vector<double> row(quick.cols());
    std::vector<double> doubles;
    while (quick.template read<double>(row) > 0)
      doubles.insert(doubles.end(), row.begin(), row.end());
    std::vector<Rational> exact(doubles.size());
    if (Reader(file_of(bytes)).template read<Rational>(exact) * row.size() != doubles.size())
      throw std::logic_error("the two readings differ in size");
    for (std::size_t i = 0; i < exact.size(); ++i) {
      if (!std::isfinite(doubles[i]) || abs(exact[i] - Rational(doubles[i])) >
                                            Rational(std::abs(doubles[i]) * 0x1p-52 + 0x1p-1074))
        throw std::logic_error("the two readings differ in a value");
    }
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

/// As `rate` reads a table: by the name of a column.
bool read_columns(std::string_view bytes) {
  try {
    Table table(file_of(bytes), [](std::string_view name) { return folded(name) == "x"; });
    while (table.next()) {
      if (!std::isfinite(table.number(table.width() - 1))) throw std::logic_error("not finite");
    }
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

bool read_table(std::string_view bytes) {
  const bool has_columns = read_columns(bytes);
  return read_matrix<MatrixReader>(bytes) || has_columns;
}

bool read_epw(std::string_view bytes) {
  try {
    const auto hours = read_weather(file_of(bytes)).hours;
    const auto is_finite = [](const auto& hour) {
      return std::isfinite(hour.outdoor + hour.ground + hour.irradiance);
    };
    if (hours.empty() || hours.size() % 24 != 0 || !std::ranges::all_of(hours, is_finite))
      throw std::logic_error("these are not whole days of numbers");
    return true;
  } catch (const BadInput&) {
    return false;
  }
}

/// What is written must read back as itself.
bool read_stored_results(std::string_view bytes) {
  Results results;
  try {
    results = from_json(bytes);
  } catch (const BadResults&) {
    return false;
  }
  const std::string written = to_json(results);
  if (to_json(from_json(written)) != written) throw std::logic_error("it does not round-trip");
  return true;
}

}  // namespace

const std::map<std::string, Target>& fuzz_targets() {
  static const std::map<std::string, Target> targets{{"claim", read_claim},
                                                     {"npy", read_matrix<NpyFile>},
                                                     {"results", read_stored_results},
                                                     {"table", read_table},
                                                     {"weather", read_epw}};
  return targets;
}

}  // namespace lemmata::test
