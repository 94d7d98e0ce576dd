#include "engine/gpu/program.h"

#include <gmock/gmock.h>

#include <array>
#include <future>

#include "engine/gpu/headless_context.h"
#include "tests/support/errors.h"

namespace spindrift {
namespace {

using testing::HasSubstr;

constexpr std::array<ShaderFile, 6> kFiles{{
    {"twice.glsl", "float twice(float x) { return 2 * x; }\n"},
    {"also.glsl", "#include \"twice.glsl\"\n"},
    {"good.comp",
     "#version 450\n#include \"twice.glsl\"\n#include \"also.glsl\"\n"
     "layout(local_size_x = 1) in;\nuniform float given;\n"
     "layout(std430, binding = 0) buffer Out { float result; };\n"
     "void main() { result = twice(given); }"},
    {"lib/wrong.glsl", "// One.\n// Two.\nfloat wrong() { return missing; }\n"},
    {"bad.comp", "#version 450\n#include \"twice.glsl\"\n#include \"lib/wrong.glsl\"\n"},
    {"lost.comp", "#version 450\n\n#include \"nowhere.glsl\"\n"},
}};

float doubledOnTheCard(float value) {
  const HeadlessContext context;
  const Program program({"good.comp"}, kFiles);
  const Buffer buffer(sizeof value);
  buffer.bindStorage(0);
  program.set("given", value);
  program.dispatch(1);
  glMemoryBarrier(GL_BUFFER_UPDATE_BARRIER_BIT);
  glGetNamedBufferSubData(buffer.id(), 0, sizeof value, &value);
  return value;
}

TEST(Program, AFileThatIsIncludedTwiceIsDefinedOnce) { EXPECT_EQ(doubledOnTheCard(21), 42); }

TEST(Program, AMistakeIsReportedInItsOwnFileAndLine) {
  const HeadlessContext context;
  EXPECT_THAT(test::errorOf([] { Program({"bad.comp"}, kFiles); }), HasSubstr("lib/wrong.glsl:3"));
}

TEST(ShaderSource, AMissingIncludeIsReportedWhereItIsAskedFor) {
  EXPECT_EQ(test::errorOf([] { ShaderSource("lost.comp", kFiles); }),
            "lost.comp:3: cannot include 'nowhere.glsl'");
}

TEST(ShaderSource, TheLogsOfNvidiaAndAmdAreLocatedToo) {
  const ShaderSource source("bad.comp", kFiles);
  EXPECT_EQ(source.locate("0(5) : error C1008\nERROR: 0:2: 'x'\n0:99: past the end"),
            "lib/wrong.glsl:3 : error C1008\nERROR: twice.glsl:1: 'x'\n0:99: past the end");
}

TEST(HeadlessContext, AWorkerMayUseAndDropOneWhileAnotherThreadKeepsItsOwn) {
  const HeadlessContext context;
  EXPECT_EQ(std::async(std::launch::async, doubledOnTheCard, 4).get(), 8);
  EXPECT_TRUE(glIsBuffer(Buffer(4).id()));
}

TEST(Texture, OneThatIsTooLargeIsAnError) {
  const HeadlessContext context;
  EXPECT_THAT(test::errorOf([] { Texture({.size = {1 << 20, 1}}); }), HasSubstr("1048576x1"));
}

TEST(Programs, KeepsOnlyTheLatestUsed) {
  const HeadlessContext context;
  Programs programs;
  const auto variant = [&](size_t i) {
    return &programs.get({"cover.vert", "diagram/backdrop.frag"}, " VARIANT" + std::to_string(i));
  };
  const Program* constant = variant(0);
  for (size_t i = 1; i < Programs::kMostKept + 3; ++i) {
    variant(i);
    ASSERT_EQ(variant(0), constant);
  }
  EXPECT_EQ(programs.size(), Programs::kMostKept);
}

}  // namespace
}  // namespace spindrift
