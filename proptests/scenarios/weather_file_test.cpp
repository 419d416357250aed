#include "lemmata/scenarios/weather_file.hpp"

#include <cstdlib>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "lemmata/inputs/bad_input.hpp"
#include "support/program.hpp"
#include "support/weather.hpp"

namespace lemmata::test {
namespace {

using boost::replace_all_copy;
using boost::replace_first_copy;
using testing::HasSubstr;

std::vector<neural::Weather::Hour> hours_in(const std::string& text) {
  const Workspace workspace;
  workspace.write("city.epw", text);
  return read_weather(workspace.path() / "city.epw").hours;
}

std::string error_in(const std::string& text) {
  try {
    hours_in(text);
  } catch (const BadInput& error) {
    return error.what();
  }
  return "no error";
}

std::string clean() { return epw_text({{2, 28}, {3, 1}}); }

TEST(WeatherFile, GivesTheAirTheSunAndTheShallowestGround) {
  const auto hours = hours_in(clean());
  ASSERT_EQ(hours.size(), 48);
  EXPECT_EQ(hours[0], (neural::Weather::Hour{-1.5, 2.5, 280}));
  EXPECT_EQ(hours[47], (neural::Weather::Hour{-24.5, 3.5, 10}));
}

TEST(WeatherFile, AsPeopleSaveItReadsLikeACleanOne) {
  const std::string semicolons = replace_all_copy(clean(), ",", ";");
  for (const std::string& text :
       {replace_all_copy(clean(), "\n", "\r\n"), "\xEF\xBB\xBF" + clean(), clean() + "\n \n,,,\n",
        clean().substr(0, clean().size() - 1), replace_all_copy(clean(), "\n", ",,\n\n"),
        "Weather of a city\n" + clean(), replace_all_copy(clean(), "DATA PERIODS", "Data Periods"),
        semicolons, replace_all_copy(semicolons, ".", ","), replace_all_copy(clean(), ",", "\t"),
        epw_text({{2, 28}, {2, 29}, {3, 1}}), epw_text({{2, 28}, {3, 1}}, 4)}) {
    EXPECT_EQ(hours_in(text), hours_in(clean())) << text.substr(0, 400);
  }
}

TEST(WeatherFile, ItsPeriodMayNameTheMonths) {
  for (const char* period :
       {"28 February,March 1", "28-Feb,01-Mar", "FEB 28,3/1/2001", "2001/2/28,2001-03-01"}) {
    EXPECT_EQ(hours_in(replace_first_copy(clean(), " 2/28, 3/ 1", period)), hours_in(clean()))
        << period;
  }
  EXPECT_THAT(error_in(replace_first_copy(clean(), " 3/ 1", "March")), HasSubstr("month/day"));
}

TEST(WeatherFile, AValueThatIsNotUsedMayBeMissing) {
  EXPECT_EQ(hours_in(replace_first_copy(clean(), ",7,7,", ",99.9,,")), hours_in(clean()));
  EXPECT_EQ(hours_in(replace_all_copy(epw_text({{2, 28}, {2, 29}, {3, 1}}), ",290,", ",9999,")),
            hours_in(clean()));
  EXPECT_THAT(error_in(replace_first_copy(clean(), ",1.5,", ",99.9,")), HasSubstr("missing value"));
}

TEST(WeatherFile, MayRunOverNewYearAndLackTheGround) {
  const auto hours = hours_in(replace_first_copy(epw_text({{12, 31}, {1, 1}}),
                                                 "GROUND TEMPERATURES,2", "GROUND TEMPERATURES,0"));
  ASSERT_EQ(hours.size(), 48);
  EXPECT_EQ(hours[5].ground, -13);
}

TEST(WeatherFile, AFaultIsNamedWithItsLine) {
  const auto with = [](const char* right, const char* wrong) {
    return error_in(replace_first_copy(clean(), right, wrong));
  };
  EXPECT_THAT(
      with(",-3.5,", ",99.9,"),
      HasSubstr("city.epw:11: the dry-bulb temperature (field 7) is 99.9, the code for a missing"));
  EXPECT_THAT(with(",280,", ",9999,"),
              HasSubstr(":9: the global horizontal radiation (field 14) is 9999,"));
  EXPECT_THAT(with(",-3.5,", ",warm,"),
              HasSubstr(":11: the dry-bulb temperature (field 7) must be"));
  EXPECT_THAT(with(",-3.5,", ",nan,"), HasSubstr(":11: the dry-bulb"));
  EXPECT_THAT(with(",-3.5,", ",,"), HasSubstr(":11: the dry-bulb"));
  EXPECT_THAT(with(",-3.5,", ",270,"), HasSubstr("from -70 to 70, not '270'"));
  EXPECT_THAT(with(",-3.5,", ",-3,5,"), HasSubstr(":11: the record has 36 fields"));
  EXPECT_THAT(with("2001,2,28,3,", "2001,2,28,4,"), HasSubstr(":11: hour 3 of 2/28 is due"));
  EXPECT_THAT(with(" 3/ 1", " 2/28"), HasSubstr(":33: the file goes on after 2/28"));
  EXPECT_THAT(with(" 3/ 1", " 2/30"), HasSubstr(":8: the last day (field 7) must be month/day"));
  EXPECT_THAT(with("DATA PERIODS", "COMMENTS 3"), HasSubstr(":9: the header ends without"));
  EXPECT_THAT(with("TEMPERATURES,2", "TEMPERATURES,3"), HasSubstr(":4: the line is cut short"));
  EXPECT_THAT(error_in("x,y\n1,2\n"), HasSubstr(":2: no LOCATION line"));
}

TEST(WeatherFile, CutAnywhereBeforeItsLastFieldIsRefusedAtTheCut) {
  const std::string text = clean();
  for (std::size_t size = 0; size <= text.rfind(','); size += 29) {
    const std::string kept = text.substr(0, size);
    const auto line = 1 + std::ranges::count(kept, '\n') - (kept.ends_with('\n') ? 1 : 0);
    EXPECT_THAT(error_in(kept), HasSubstr(fmt::format("city.epw:{}: ", line))) << size;
  }
}

TEST(WeatherFile, ReadsPublishedTypicalYears) {
  const char* folder = std::getenv("LEMMATA_WEATHER");
  if (folder == nullptr) GTEST_SKIP() << "LEMMATA_WEATHER names no folder of EPW files";
  ASSERT_FALSE(std::filesystem::is_empty(folder));
  for (const auto& file : std::filesystem::directory_iterator(folder)) {
    const neural::Weather weather = read_weather(file.path());
    ASSERT_EQ(weather.hours.size(), 8760) << weather.name;
    double air_less_ground = 0;
    for (const auto& hour : weather.hours) air_less_ground += (hour.outdoor - hour.ground) / 8760;
    EXPECT_NEAR(air_less_ground, 0, 1) << weather.name;
    EXPECT_EQ(weather.hours.front().irradiance, 0);
    EXPECT_GT(weather.hours[180 * 24 + 12].irradiance, 50);
  }
}

}  // namespace
}  // namespace lemmata::test
