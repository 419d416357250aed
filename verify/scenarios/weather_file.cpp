#include "lemmata/scenarios/weather_file.hpp"

#include <array>
#include <cmath>

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/cells.hpp"
#include "lemmata/inputs/lines.hpp"

namespace lemmata {
namespace {

constexpr std::array kDaysInMonth{31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};

struct Date {
  int month;
  int day;

  bool operator==(const Date&) const = default;

  /// In a leap year.
  [[nodiscard]] Date next() const {
    return day < kDaysInMonth[month - 1] ? Date{month, day + 1} : Date{month % 12 + 1, 1};
  }
};

constexpr Date kLeapDay{2, 29};

/// From 1, for a month's name in lower case or three letters or more of it; otherwise 0.
int month_named(std::string_view text) {
  constexpr auto kNames = std::to_array<std::string_view>(
      {"january", "february", "march", "april", "may", "june", "july", "august", "september",
       "october", "november", "december"});
  for (std::size_t i = 0; i < kNames.size(); ++i) {
    if (text.size() >= 3 && kNames[i].starts_with(text)) return static_cast<int>(i) + 1;
  }
  return 0;
}

/// A number in a line.
struct Field {
  std::size_t index;
  std::string_view name;
  double low;
  double high;
  std::optional<double> missing;  ///< The format's code for a value that was not measured.
};

constexpr Field kMonth{1, "month", 1, 12};
constexpr Field kDay{2, "day", 1, 31};
constexpr Field kHour{3, "hour", 1, 24};
constexpr Field kDryBulb{6, "dry-bulb temperature", -70, 70, 99.9};
constexpr Field kIrradiance{13, "global horizontal radiation", 0, 2000, 9999};

class WeatherReader {
 public:
  explicit WeatherReader(const std::filesystem::path& path) : path_(path), lines_(path) {}

  neural::Weather read() && {
    read_header();
    neural::Weather weather{path_.filename().string()};
    for (Date date = first_;; date = date.next()) {
      advance_to(date, 1);
      // Most years have no leap day, and the file is then at 1 March already.
      if (date == kLeapDay && date != last_ && record_date() != date) date = date.next();
      const bool is_used = date != kLeapDay || first_ == last_;
      for (int hour = 1; hour <= 24; ++hour) {
        if (hour > 1) advance_to(date, hour);
        const neural::Weather::Hour values = read_hour(date, hour, is_used);
        if (is_used) weather.hours.push_back(values);
      }
      if (date == last_) break;
    }
    if (advance()) {
      throw error(fmt::format("the file goes on after {}/{}, where its DATA PERIODS line ends it.",
                              last_.month, last_.day));
    }
    if (!ground_) use_mean_for_ground(weather);
    return weather;
  }

 private:
  [[nodiscard]] BadInput error(const std::string& message) const {
    return BadInput{
        fmt::format("{}:{}: {}", path_.string(), std::max<std::int64_t>(line_, 1), message)};
  }

  /// Moves to the next line that holds anything, and says whether there is one.
  bool advance() {
    while (const std::optional<std::string_view> line = lines_.next()) {
      // The separator is what follows the first keyword: a spreadsheet may have changed it.
      const std::size_t mark = line->find_first_of(",;\t");
      if (!located_ && mark != std::string_view::npos) separator_ = (*line)[mark];
      split_cells(*line, separator_, cells_);
      while (!cells_.empty() && cells_.back().empty()) cells_.pop_back();
      if (cells_.empty()) continue;
      line_ = lines_.number();
      return true;
    }
    return false;
  }

  void advance_to(const Date& date, int hour) {
    if (advance()) return;
    throw error(
        fmt::format("the file is cut short: it ends before hour {} of {}/{}, and its DATA "
                    "PERIODS line runs to {}/{}.",
                    hour, date.month, date.day, last_.month, last_.day));
  }

  [[nodiscard]] std::string_view cell(std::size_t index, std::string_view name) const {
    if (index < cells_.size()) return cells_[index];
    throw error(fmt::format("the line is cut short: it has {} fields, and the {} is field {}.",
                            cells_.size(), name, index + 1));
  }

  [[nodiscard]] double number(const Field& field) const {
    const std::string_view written = cell(field.index, field.name);
    std::string text(written);
    if (separator_ != ',') std::ranges::replace(text, ',', '.');
    const std::optional<double> value = read_number(text);
    if (value && value == field.missing) {
      throw error(fmt::format("the {} (field {}) is {}, the code for a missing value.", field.name,
                              field.index + 1, written));
    }
    if (value && *value >= field.low && *value <= field.high) return *value;
    throw error(fmt::format("the {} (field {}) must be a number from {} to {}, not '{}'.",
                            field.name, field.index + 1, field.low, field.high, written));
  }

  [[nodiscard]] int whole(const Field& field) const {
    const double value = number(field);
    if (value == std::floor(value)) return static_cast<int>(value);
    throw error(fmt::format("the {} (field {}) must be a whole number, not {}.", field.name,
                            field.index + 1, value));
  }

  void read_header() {
    while (advance()) {
      const std::string keyword = folded(cells_.front());
      if (keyword == "location") located_ = true;
      if (keyword == "ground temperatures") read_ground();
      if (keyword == "data periods" && located_) return read_period();
      if (looks_numeric(cells_.front()) && cells_.size() > 1) break;
    }
    throw error(located_
                    ? "the header ends without its DATA PERIODS line."
                    : "no LOCATION line has come by here, so this is not an EPW weather file.");
  }

  /// Each depth has its metres, three properties of the soil, and twelve months. Only the months of
  /// the shallowest are read.
  void read_ground() {
    const int depths = whole({1, "number of depths", 0, 100});
    if (depths == 0) return;
    std::vector<std::pair<double, std::size_t>> starts;
    for (std::size_t start = 2; std::ssize(starts) < depths; start += 16)
      starts.emplace_back(number({start, "depth", 0, 1000}), start);
    std::size_t field = std::ranges::min(starts).second + 4;
    for (double& month : ground_.emplace())
      month = number({field++, "ground temperature", -70, 70, 99.9});
  }

  void read_period() {
    if (const int periods = whole({1, "number of data periods", 1, 366}); periods != 1)
      throw error(fmt::format("the file has {} data periods, and only one can be read.", periods));
    per_hour_ = whole({2, "number of records an hour", 1, 60});
    first_ = period_date(5, "first day");
    last_ = period_date(6, "last day");
  }

  /// Written as " 1/ 1", "31 December", "Dec 31" or, by a spreadsheet, "31-Dec". A year may follow,
  /// or come first with four digits.
  [[nodiscard]] Date period_date(std::size_t index, std::string_view name) const {
    std::string text = folded(cell(index, name));
    std::ranges::replace(text, '/', ' ');
    std::ranges::replace(text, '-', ' ');
    Cells parts;
    split_cells(text, ' ', parts);
    if (parts.size() == 3 && parts[0].size() == 4 && looks_numeric(parts[0]))
      parts.erase(parts.begin());
    parts.resize(2);
    if (month_named(parts[1]) > 0) std::swap(parts[0], parts[1]);
    const auto part = [&parts](std::size_t i, int most) {
      const double value = read_number(parts[i]).value_or(0);
      return value >= 1 && value <= most && value == std::floor(value) ? static_cast<int>(value)
                                                                       : 0;
    };
    const int month = std::max(month_named(parts[0]), part(0, 12));
    const int day = month > 0 ? part(1, kDaysInMonth[month - 1]) : 0;
    if (day > 0) return {month, day};
    throw error(fmt::format("the {} (field {}) must be month/day, not '{}'.", name, index + 1,
                            cells_[index]));
  }

  [[nodiscard]] Date record_date() const { return {whole(kMonth), whole(kDay)}; }

  /// From the present line on. The values of an hour that is not used may be missing.
  neural::Weather::Hour read_hour(const Date& date, int hour, bool is_used) {
    neural::Weather::Hour mean{0, ground_ ? (*ground_)[date.month - 1] : 0, 0};
    for (int record = 0; record < per_hour_; ++record) {
      if (record > 0) advance_to(date, hour);
      check_record(date, hour);
      if (!is_used) continue;
      mean.outdoor += number(kDryBulb) / per_hour_;
      mean.irradiance += number(kIrradiance) / per_hour_;
    }
    return mean;
  }

  void check_record(const Date& date, int hour) {
    if (fields_ == 0) fields_ = cells_.size();
    if (cells_.size() != fields_) {
      throw error(fmt::format("the record has {} fields, and the first has {}. {}", cells_.size(),
                              fields_, "One of the two is cut short or malformed."));
    }
    const Date found = record_date();
    if (found == date && whole(kHour) == hour) return;
    throw error(fmt::format("hour {} of {}/{} is due, but the record is for hour {} of {}/{}.",
                            hour, date.month, date.day, whole(kHour), found.month, found.day));
  }

  static void use_mean_for_ground(neural::Weather& weather) {
    double sum = 0;
    for (const neural::Weather::Hour& hour : weather.hours) sum += hour.outdoor;
    for (neural::Weather::Hour& hour : weather.hours)
      hour.ground = sum / static_cast<double>(weather.hours.size());
  }

  std::filesystem::path path_;
  Lines lines_;
  std::int64_t line_ = 0;  ///< Of `cells_`.
  Cells cells_;
  char separator_ = ',';
  bool located_ = false;
  std::optional<std::array<double, 12>> ground_;
  int per_hour_ = 1;
  Date first_{};
  Date last_{};
  std::size_t fields_ = 0;  ///< Of the first record.
};

}  // namespace

neural::Weather read_weather(const std::filesystem::path& path) {
  return WeatherReader(path).read();
}

}  // namespace lemmata
