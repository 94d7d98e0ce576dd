#include <fmt/core.h>

#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/graph/scripted.h"
#include "engine/io/obj.h"
#include "tests/vegetation/garden.h"

namespace spindrift::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

const std::string kPost = R"(// A post.
#pragma kind curve
#pragma default upright 0
uniform float tall = 2;  // 0.5 to 3+ m. How tall.
uniform int points = 3;
uniform bool red = false;  /* A toggle. */
Point shape(Plant plant, float s) {
  return Point(vec3(0, tall * s, 0), 0.1, vec3(0), vec3(red ? 1 : 0, 0, 0));
}
)";

class Scripts : public Garden {
 protected:
  void use(const std::string& text) {
    folder.write("post.glsl", text);
    set("grass.plant=post.glsl");
    set("grass.size_variation=0");
  }

  static std::string replaced(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
  }

  const NodeType& type() { return typeOf(document, builtInNodes(), document.at("grass")); }
  double height(const std::string& node = "grass") { return grown(node).bounds().size().y; }

  LoadedScene reopened() {
    saveScene(document, builtInNodes(), folder / "elsewhere/saved.spin");
    return loadScene(folder / "elsewhere/saved.spin", builtInNodes());
  }
};

TEST_F(Scripts, DeclareParametersThatAreSetKeyedAndSaved) {
  use(kPost);
  const ParamSpec& tall = type().param("tall");
  EXPECT_EQ(tall.unit + '|' + tall.help, "m|How tall.");
  EXPECT_EQ(tall.soft.value().max, 3);
  EXPECT_EQ(type().param("upright").defaultValue, ParamValue(0.0));
  EXPECT_NEAR(height(), 2, 1e-6);
  EXPECT_THAT(errorOf([&] { set("grass.tall=0.1"); }), HasSubstr("the minimum is 0.5 m"));
  EXPECT_THAT(errorOf([&] { set("grass.tal=1"); }), HasSubstr("did you mean 'tall'"));
  set(R"(grass.tall={"keys": [[1, 7], [2, 1]]})");
  set("grass.points=33");
  set("grass.red=on");
  document = reopened().document;
  EXPECT_NEAR(height(), 7, 1e-5);
  EXPECT_EQ(strands("grass").at(0).size(), 33);
  EXPECT_EQ(grown("grass").attributes.find<Vec3f>(kColor)->front(), Vec3f(1, 0, 0));
}

TEST_F(Scripts, AreReadAgainWhenSavedAndLoseNoSetting) {
  use(kPost);
  set("grass.tall=5");
  document = reopened().document;
  folder.write("post.glsl", replaced(replaced(kPost, "float tall = 2", "float high = 1"),
                                     "tall * s", "high * s"));
  EXPECT_NEAR(height(), 1, 1e-6);
  EXPECT_TRUE(reopened().problems.empty());
  document = reopened().document;
  std::filesystem::remove(folder / "post.glsl");
  EXPECT_THAT(failure("sway"),
              AllOf(HasSubstr("node 'grass', parameter 'plant'"), HasSubstr("post.glsl")));
  document = reopened().document;
  folder.write("post.glsl", kPost);
  EXPECT_NEAR(height(), 5, 1e-5);
}

TEST_F(Scripts, HandOnOnlyTheSettingsThatWereChanged) {
  set("grass.width=0.02");
  document = reopened().document;
  set("grass.plant=Grass");
  EXPECT_EQ(type().setting(document.at("grass"), "height").value, ParamValue(0.3));
  EXPECT_EQ(type().setting(document.at("grass"), "width").value, ParamValue(0.02));
  EXPECT_FALSE(document.at("grass").params.contains("twist"));
  EXPECT_EQ(strands("grass").size(), 400);
}

TEST_F(Scripts, SayWhereTheyAreWrong) {
  for (const auto& [from, to, words] : std::vector<std::array<std::string, 3>>{
           {"tall * s", "tall * t", "post.glsl:8: `t' undeclared"},
           {"0.1, vec3(0)", "0.1 vec3(0)", "post.glsl:8: syntax error"},
           {"int points = 3", "mat4 points", "post.glsl:5: a parameter is a float"},
           {"int points = 3", "int points", "post.glsl:5: a parameter has a line to itself"},
           {"int points = 3", "int density = 3",
            "post.glsl:5: moss.scatter has a parameter 'density' already"},
           {"int points = 3", "int points = 1", "parameter 'points': 1 is out of range"},
           {"kind curve", "kind curves", "post.glsl:2: 'curves' is no kind; did you mean 'curve'"},
           {"#pragma kind curve", "", "add a line such as `#pragma kind curve`"},
           {"default upright 0", "default uprigt 0", "did you mean 'upright'"},
           {"Point shape", "Point form", "defines `Point shape(Plant plant, float s)`"},
           {"float s)", "float s, int n)", "check its functions' arguments"},
           {"0, 0));\n}", "0, 0));", "every brace is closed"},
           {"tall * s", "0", "no length"},
           {"tall * s", "sqrt(-tall * s)", "not a number"},
           {"// A post.", "#include \"other.glsl\"", "post.glsl:1: cannot include"}}) {
    use(replaced(kPost, from, to));
    EXPECT_THAT(failure("sway"), AllOf(HasSubstr("node 'grass'"), HasSubstr(words)));
  }
  use(replaced(replaced(kPost, "curve", "hierarchy"), "float s", "int n, float s") +
      "Joint attach(Plant plant, int n) { return Joint(n + 1, 0); }");
  EXPECT_THAT(failure("grass"), HasSubstr("grows strand 0 from one that is not earlier"));
  set("grass.plant=" + folder.write("leaf.obj", "v 0 0 0").string());
  EXPECT_THAT(failure("grass"), HasSubstr("it is a mesh"));
  set("grass.plant=seegrass");
  EXPECT_THAT(failure("grass"), HasSubstr("did you mean 'seagrass'"));
  set("grass.plant=" + sourcePath("assets/motion/seawind.glsl").string());
  EXPECT_THAT(failure("grass"), HasSubstr("it is a motion, and moss.scatter runs a plant type"));
  set("grass.plant=instance");
  EXPECT_THAT(failure("grass"), HasSubstr("wire a mesh to the input 'element'"));
  EXPECT_THAT(errorOf([&] { plant(R"("b": {"type": "moss.scatter", "params": {"hieght": 1}})"); }),
              HasSubstr("did you mean 'height'"));
}

TEST_F(Scripts, WorkAsOtherEditorsSaveThem) {
  std::string text = "\xEF\xBB\xBF#version 450 core\r\n// Hauteur en mètres\r\n";
  for (const std::string_view line : split(kPost, '\n'))
    text.append("\t").append(line).append("  \r\n");
  use(text);
  EXPECT_NEAR(height(), 2, 1e-6);
}

TEST_F(Scripts, ThatComeWithTheProgramAllGrowAndAreDocumented) {
  plant(R"("ball": {"type": "shape.sphere", "params": {"divisions": 2}})");
  const Document plain = document;
  const std::vector<std::string> names = builtInNames(type().param("plant"));
  EXPECT_THAT(names, testing::IsSupersetOf({"seagrass", "seaweed", "kelp", "anemone",
                                            "mushroom-coral", "grass", "pebbles", "barnacles"}));
  for (const std::string& name : names) {
    document = plain;
    if (name == "instance" || name == "deformable") wire("ball", "grass", "element");
    set("grass.plant=" + name);
    set("grass.density=0.25");
    for (const ParamSpec& spec : type().params)
      EXPECT_THAT(spec.help, testing::EndsWith(".")) << name << ' ' << spec.name;
    const Mesh mesh = exported("sway");
    const double reach = at<Plants>(1, "sway").reach();
    EXPECT_GT(mesh.bounds().max.y, -3 + 0.05 * reach) << name;
    EXPECT_LT(mesh.bounds().max.y, -3 + reach) << name;
    exportNode(evaluator, {document}, {"sway"}, folder / "a.obj");
    const Mesh text = readObj(folder / "a.obj");
    EXPECT_EQ(text.triangles, mesh.triangles) << name;
    EXPECT_EQ(curveStarts(text), curveStarts(mesh)) << name;
    expectNear(text.positions.back(), mesh.positions.back(), 1e-6);
  }
}

TEST_F(Scripts, ModifyAsTheirNodesSay) {
  plant(
      R"("trim": {"type": "moss.trim", "params": {"keep": 0.25, "ragged": 0}, "inputs": {"plants": "grass"}},
           "bend": {"type": "moss.bend", "params": {"angle": 90, "direction": 90, "spread": 0}, "inputs": {"plants": "grass"}},
           "vary": {"type": "moss.vary", "params": {"size": 0.5, "lean": 0}, "inputs": {"plants": "grass"}},
           "tuft": {"type": "moss.clump", "params": {"amount": 1, "spacing": 2}, "inputs": {"plants": "grass"}})");
  use(kPost);
  set("grass.points=200");
  EXPECT_NEAR(height("trim"), 0.5, 1e-5);
  // A quarter of a circle, 2 m long.
  const std::vector<Vec3d> bent = strands("bend").at(5);
  expectNear(bent.back() - bent.front(), {0, 4 / kPi, 4 / kPi}, 0.01);
  EXPECT_NEAR(height("vary"), 3, 0.05);
  const auto crowding = [&](const std::string& node) {
    const Strands all = strands(node);
    const Vec3d tip = all.at(0).back();
    return std::ranges::count_if(all, [&](const auto& each) {
      return ((each.second.back() - tip) * Vec3d(1, 0, 1)).length() < 0.3;
    });
  };
  EXPECT_GT(crowding("tuft"), 3 * crowding("grass"));
}

/// The manual's blocks of GLSL, each saved under the name on its first line.
TEST_F(Scripts, InTheManualDoWhatItSays) {
  const std::string page = readText(sourcePath("docs/plant-scripts.md"));
  int saved = 0;
  for (size_t at = page.find("```glsl\n// "); at != std::string::npos;
       at = page.find("```glsl\n// ", at + 1), ++saved) {
    const std::string block = page.substr(at + 8, page.find("```", at + 8) - at - 8);
    folder.write(block.substr(3, block.find(':') - 3), block);
  }
  ASSERT_EQ(saved, 3);
  plant(
      R"("grass": {"type": "moss.scatter", "params": {"plant": "sea-whip.glsl", "size_variation": 0, "coils": 2}, "inputs": {"ground": "bed"}},
           "pale": {"type": "moss.modify", "params": {"script": "bleach.glsl"}, "inputs": {"plants": "grass"}},
           "sway": {"type": "moss.seawind", "params": {"motion": "eddy.glsl", "period": 2}, "inputs": {"plants": "pale"}})");
  const Mesh rest = grown("pale");
  EXPECT_EQ(rest.positions.size(), 8 * 20 * 32);
  EXPECT_NEAR(rest.bounds().size().y, 0.9 * 1.2, 0.02);
  EXPECT_GT(rest.attributes.find<Vec3f>(kColor)->back().z, 0.85);
  const std::vector<Vec3d> tip = offsets(31, 24, 4).at(0);
  EXPECT_GT(correlation(tip, tip, 12), 0.999);
  EXPECT_LT(correlation(tip, tip, 6), -0.8);
}

}  // namespace
}  // namespace spindrift::test
