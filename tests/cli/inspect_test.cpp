#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "engine/core/read_file.h"
#include "tests/cli/program.h"

namespace spindrift::test {
namespace {

using testing::HasSubstr;
using testing::Not;

class Inspect : public Program {
 protected:
  Inspect() {
    writeScene(R"(
        "<b>sea</b> & 'co'": {"type": "ocean.swell", "params": {"height": 2, "period": 4, "choppiness": 7}},
        "cam": {"type": "camera", "params": {"resolution": [320, 180], "far": 200}},
        "mesh": {"type": "water.mesh", "inputs": {"surface": "<b>sea</b> & 'co'", "camera": "cam"}})");
  }
};

TEST_F(Inspect, TheFixInItsJsonIsTakenBySet) {
  const Outcome outcome = run("inspect shot.spin mesh --json");
  ASSERT_EQ(outcome.status, 0) << outcome.err;
  const auto findings = nlohmann::json::parse(outcome.out).at("findings");
  ASSERT_EQ(findings.size(), 1) << outcome.out;
  EXPECT_EQ(findings[0].at("kind"), "fold");
  EXPECT_EQ(findings[0].at("severity"), "warning");
  EXPECT_EQ(findings[0].at("node"), "<b>sea</b> & 'co'");
  EXPECT_EQ(findings[0].at("param"), "choppiness");
  EXPECT_EQ(findings[0].at("position").size(), 3);
  EXPECT_EQ(findings[0].at("frames"), nlohmann::json({1, 2, 3}));

  const Outcome fixed = run({"inspect", "shot.spin", "mesh", "--fail-on", "warning", "--set",
                             findings[0].at("fix").at(0).get<std::string>()});
  EXPECT_EQ(fixed.status, 0) << fixed.err;
  EXPECT_EQ(fixed.out, "no findings\n");
}

TEST_F(Inspect, FailsOnlyAtTheSeverityAskedFor) {
  EXPECT_EQ(run("inspect shot.spin mesh --frames 1 --no-fixes --fail-on error").status, 0);
  const Outcome outcome = run("inspect shot.spin mesh --frames 1 --no-fixes --fail-on warning");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.out, HasSubstr("warning: fold:"));
  expectRefusal("inspect shot.spin mesh --fail-on sometimes", 2, {"--fail-on", "sometimes"});
  expectRefusal("inspect shot.spin mesh -o report.pdf", 2, {"report.pdf", ".html"});
  expectRefusal("inspect shot.spin cam", 1, {"shot.spin", "'cam'", "camera"});
}

TEST_F(Inspect, TheReportHoldsItsPicturesAndKeepsNamesAsText) {
  ASSERT_EQ(run("inspect shot.spin mesh --frames 1 -o out/report.html").status, 0);
  const std::string page = readText(folder / "out/report.html");
  EXPECT_THAT(page, HasSubstr("&#60;b&#62;sea&#60;/b&#62; &#38; &#39;co&#39;.choppiness"));
  EXPECT_THAT(page, Not(HasSubstr("<b>")));
  EXPECT_THAT(page, HasSubstr(R"(alt="With the fix" src="data:image/jpeg;base64,/9j/)"));
}

}  // namespace
}  // namespace spindrift::test
