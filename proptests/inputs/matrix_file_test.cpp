#include "lemmata/inputs/matrix_file.hpp"

#include <gmock/gmock.h>

#include "lemmata/inputs/bad_input.hpp"
#include "support/npy.hpp"
#include "support/program.hpp"

namespace lemmata::test {
namespace {

using testing::HasSubstr;

/// The matrix as "1 2; 3 4", or the message that refuses it.
std::string loaded(const std::string& contents, const std::string& name = "m.csv") {
  const Workspace folder;
  folder.write(name, contents);
  try {
    const ExactMatrix matrix = load_matrix(folder.path() / name);
    std::string text;
    for (std::size_t i = 0; i < matrix.entries.size(); ++i) {
      if (i > 0) text += i % matrix.cols == 0 ? "; " : " ";
      text += matrix.entries[i].str();
    }
    return text;
  } catch (const BadInput& error) {
    return error.what();
  }
}

TEST(MatrixFile, AnyByteButZeroIsTrue) {
  EXPECT_EQ(loaded(npy<std::uint8_t>("|b1", "(2, 2)", {2, 0, 0, 255}), "m.npy"), "1 0; 0 1");
}

TEST(MatrixFile, ReadsATableHoweverItWasSaved) {
  for (const char* contents : {
           "0.1,-2\n3e2,0.075\n",
           "0.1,-2\r3e2,0.075",
           "\uFEFFa,b\r\n0.1,-2\r\n\r\n300,.075\r\n,\r\n",
           "Study of 2024;\n\nA ;b\n0,1;-2\n3,0E+02;0,075\n;\n",
           "# comment, with; marks\n0.1\t-2\n# another\n+300\t75e-3\n",
           "  0.1   −2\n300.  0.075  \n",
           "\"a\",\"b, c\"\n\"0,1\",\"-2\"\n\"300\", \"0,075\"\n",
           ",0,1\n0,0.1,-2\n1,300,0.075\n",
           "\"\",\"V1\",\"V2\"\n\"1\",0.1,-2\n\"2\",0300,0.075\n",
           "\"V1\" \"V2\"\n\"1\" 0.1 -2\n\"2\" 300 0.075\n",
           "\"V1\"\t\"V2\"\n\"7\"\t0.1\t-2\n\"last\"\t300\t0.075\n",
           "[0.1, -2]\n[300, 75e-3]\n",
           "[[0.1, -2],\n [300, 0.075]]",
           "{\"a\": 0.1, \"b\": -2}\n{\"b\": 0.075, \"a\": 300}\n",
           "0.1|-2|\n300|0.075|\n",
       }) {
    EXPECT_EQ(loaded(contents), "1/10 -2; 300 3/40") << contents;
  }
  EXPECT_EQ(loaded("my values\n1\n2.5\n"), "1; 5/2");
  EXPECT_EQ(loaded("0,1\n1,0\n"), "0 1; 1 0");
  EXPECT_EQ(loaded("1e-400"), "1/1" + std::string(400, '0'));
}

TEST(MatrixFile, ALineEndMayFallOnTheEdgeOfABuffer) {
  for (std::size_t padding = 0; padding < 3; ++padding) {
    std::string contents = "#" + std::string((1 << 18) - 6 + padding, ' ') + "\r\n";
    EXPECT_THAT(loaded(contents + "1\r\n2\r\nx\r\n"), HasSubstr("m.csv:4: 'x'"));
  }
}

TEST(MatrixFile, AFaultIsNamedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> faults{
      {"1,2\n3,4,5\n", "m.csv:2: the row has 3 cells"},
      {"loss\n0.5\n\"\"\n0.3\n", "m.csv:3: the cell in column 'loss' is empty"},
      {"\"\"\n0.5\n0.3\n", "m.csv:1: the cell"},
      {"loss\n0.5\n\n0.3\n", "m.csv:3: this empty row"},
      {"a,b\n1,2\n,\n3,4\n", "m.csv:3: this empty row"},
      {"1,2\n\n3\n", "m.csv:3: the row has 1 cells"},
      {"a,b\n1,NaN\n", "m.csv:2: 'NaN' in column 'b' is not a finite"},
      {"nan,inf\n1,2\n", "m.csv:1: 'nan'"},
      {"1.5x\n2\n", "m.csv:1: '1.5x'"},
      {"1,2\n#N/A,4\n", "m.csv:2: '#N/A'"},
      {"1,2\n,4\n", "m.csv:2: the cell in column 1 is empty"},
      {"1;2\n1,234;4\n", "m.csv:2: '1,234' in column 1 is ambiguous"},
      {"0,5;2\n1.234;4\n", "m.csv:2: '1.234' in column 1 is ambiguous"},
      {"0,5;2\n1.23,4,5;4\n", "too many points or commas"},
      {"y\n0,5\n1,25\n", "one column with decimal commas"},
      {"0,1\n0.5,0.25\n", "m.csv:1: this line could be the columns' names"},
      {"0,1,2\n1,0,0\n0,1,0\n", "m.csv:1: this line could be the columns' names"},
      {"a\tb\n1\t0.5\t3\n2\t0.25\t4\n", "m.csv:1: this line could be a title"},
      {"1,2,3\n0.5,0.25,1.5\n", "write its first cell as 1.0"},
      {",,title\n1,2,3\n4,5,6\n", "m.csv:1: this line could be a title"},
      {",title\n0.5,2\n0.25,5\n", "m.csv:1: this line could be a title"},
      {"1,2\n\"3,4\n", "m.csv:2: a quote"},
      {"1e99999\n", "exponent"},
      {"a,b\n", "no row"},
      {"\n\n", "empty"},
      {std::string("1\0,\0", 4), "not UTF-8"},
  };
  for (const auto& [contents, message] : faults) EXPECT_THAT(loaded(contents), HasSubstr(message));
}

TEST(MatrixFile, ReadsArraysOfEachTypeAndLayout) {
  EXPECT_EQ(loaded(npy<double>("<f8", "(2, 3)", {1, 2, 3, 4, 5, 0.5}), "m.npy"), "1 2 3; 4 5 1/2");
  EXPECT_EQ(loaded(npy<float>("<f4", "(2, 3)", {1, 2, 3, 4, 5, 0.1F}, true), "m.npy"),
            "1 3 5; 2 4 13421773/134217728");
  EXPECT_EQ(loaded(npy<std::int64_t>("<i8", "(2,)", {-1, (1LL << 62) + 1}), "m.npy"),
            "-1; 4611686018427387905");
  EXPECT_EQ(loaded(npy<std::int16_t>(">i2", "()", {0x0100}), "m.npy"), "1");
}

TEST(MatrixFile, RefusesArraysThatAreNotFiniteMatrices) {
  EXPECT_THAT(loaded(npy<double>("<f8", "(1, 2)", {1, NAN}), "m.npy"),
              HasSubstr("row 1, column 2"));
  EXPECT_THAT(loaded(npy<double>("<f8", "(9, 2)", {1, 2}), "m.npy"), HasSubstr("promises 9 × 2"));
  EXPECT_THAT(loaded(npy<double>("<f8", "(1, 1, 1)", {1}), "m.npy"), HasSubstr("3 dimensions"));
  EXPECT_THAT(loaded(npy<double>("<c8", "(1,)", {1}), "m.npy"), HasSubstr("astype"));
  EXPECT_THAT(loaded("1,2\n", "m.npy"), HasSubstr("numpy.save"));
}

}  // namespace
}  // namespace lemmata::test
