#include "support/weather.hpp"

#include <fmt/format.h>

namespace lemmata::test {

std::string epw_text(const std::vector<std::pair<int, int>>& days, int records_an_hour) {
  std::string text = fmt::format(
      "LOCATION,Nowhere,,,made up,0,45,0,0,0\nDESIGN CONDITIONS,0\nTYPICAL/EXTREME PERIODS,0\n"
      "GROUND TEMPERATURES,2,4,,,,7,7,7,7,7,7,7,7,7,7,7,7,"
      ".5,,,,1.5,2.5,3.5,4.5,5.5,6.5,7.5,8.5,9.5,10.5,11.5,12.5\n"
      "HOLIDAYS/DAYLIGHT SAVINGS,No,0,0,0\nCOMMENTS 1,\"an open quote\nCOMMENTS 2,\n"
      "DATA PERIODS,1,{},Data,Sunday,{:2}/{:2},{:2}/{:2}\n",
      records_an_hour, days.front().first, days.front().second, days.back().first,
      days.back().second);
  for (const auto& [month, day] : days) {
    for (int record = 0; record < 24 * records_an_hour; ++record) {
      const int hour = 1 + record / records_an_hour;
      // The fields that are not read hold the codes for missing values.
      text += fmt::format(
          "2001,{},{},{},0,?9?9,-{}.5,99.9,999,999999,9999,9999,9999,{},9999,9999,999999,999999,"
          "999999,9999,999,999,99,99,9999,99999,9,999999999,999,.999,999,99,999,999,99\n",
          month, day, hour, hour, 10 * day);
    }
  }
  return text;
}

}  // namespace lemmata::test
