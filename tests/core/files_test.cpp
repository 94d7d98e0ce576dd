#include "tests/support/files.h"

#include <gmock/gmock.h>

#include "engine/core/atomic_file.h"
#include "engine/core/hash.h"
#include "engine/core/read_file.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using namespace std::string_view_literals;
using testing::HasSubstr;

/// `printf 'sea\n' | gzip -n`
constexpr std::string_view kGzipped =
    "\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\x03\x2b\x4e\x4d\xe4\x02\x00\x5d\x6a\xe1\x8a\x04\x00\x00\x00"sv;

TEST(AtomicFile, LeavesTheOldFileAndNothingElseUnlessCommitted) {
  const ScratchFolder folder;
  const auto path = folder.write("shot.spin", "old");
  AtomicFile(path).write("half of the new");
  EXPECT_EQ(readBytes(path), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
}

TEST(AtomicFile, CreatesFoldersAndWritesThroughLinks) {
  const ScratchFolder folder;
  const auto path = folder.write("a/b/shot.spin", "old");
  std::filesystem::create_symlink(path, folder / "link.spin");
  writeFileAtomically(folder / "link.spin", "new");
  EXPECT_EQ(readBytes(path), "new");
  EXPECT_THAT(errorOf([&] { writeFileAtomically(path / "under_a_file", ""); }),
              HasSubstr("under_a_file: cannot be written"));
}

TEST(ReadText, GivesTheSameTextWhateverTheEncoding) {
  const ScratchFolder folder;
  for (const std::string_view bytes :
       {"\xc3\xa9\nb\n"sv, "\xef\xbb\xbf\xc3\xa9\r\nb\r\n"sv, "\xe9\rb\r"sv,
        "\xff\xfe\xe9\0\r\0\n\0b\0\n\0"sv, "\xfe\xff\0\xe9\0\n\0b\0\n"sv}) {
    EXPECT_EQ(readText(folder.write("a.txt", bytes)), "é\nb\n");
  }
}

TEST(ReadText, UnzipsAndNamesWhatIsWrong) {
  const ScratchFolder folder;
  EXPECT_EQ(readText(folder.write("a", kGzipped)), "sea\n");
  EXPECT_THAT(errorOf([&] { readText(folder.write("a", kGzipped.substr(0, 14))); }),
              HasSubstr("truncated"));
  EXPECT_THAT(errorOf([&] { readText(folder.write("a", "ab\0\0cd"sv)); }), HasSubstr("not a text"));
  EXPECT_THAT(errorOf([&] { readText(folder / "b"); }), HasSubstr("b: no such file"));
  EXPECT_THAT(errorOf([&] { readText(folder.path()); }), HasSubstr("is a folder"));
}

TEST(Hash, CountsContentAndBoundaries) {
  const ScratchFolder folder;
  EXPECT_EQ(hashFile(folder.write("a", "sea")), hashFile(folder.write("b", "sea")));
  EXPECT_NE(hashFile(folder.write("a", "sea")), hashFile(folder.write("b", "seas")));
  EXPECT_NE(Hasher().add("ab").add("c").key(), Hasher().add("a").add("bc").key());
  EXPECT_EQ(Hasher().add(0.0).key(), Hasher().add(-0.0).key());
}

}  // namespace
}  // namespace spindrift::test
