#include "engine/graph/disk_cache.h"

#include <gmock/gmock.h>

#include <thread>

#include "engine/core/read_file.h"
#include "tests/support/errors.h"
#include "tests/support/files.h"

namespace spindrift::test {
namespace {

TEST(DiskCache, NoticesAnyChangedByteOfItsDataAndAnEntryUnderAnotherName) {
  const ScratchFolder folder;
  DiskCache cache({folder.path(), 1 << 20});
  cache.store({1, 2}, {"boat", "body.float", 7}, "some bytes");
  EXPECT_EQ(cache.load({1, 2}), "some bytes");
  EXPECT_EQ(cache.load({1, 3}), std::nullopt);
  const std::string name = cache.entries().at(0).path.filename(), whole = readBytes(folder / name);
  for (size_t back = 1; back <= 26; ++back) {
    std::string damaged = whole;
    damaged[whole.size() - back] ^= 1;
    folder.write(name, damaged);
    EXPECT_THAT(errorOf([&] { cache.load({1, 2}); }), testing::HasSubstr("damaged"));
    EXPECT_FALSE(cache.contains({1, 2}));
  }
  folder.write(std::string(name).replace(31, 1, "3"), whole);
  EXPECT_THAT(errorOf([&] { cache.load({1, 3}); }), testing::HasSubstr("damaged"));
}

TEST(DiskCache, KeepsToItsLimitByDroppingTheLeastRecentlyUsed) {
  const ScratchFolder folder;
  DiskCache cache({folder.path(), 50'000});
  const std::string bytes(10'000, 'x');
  for (uint64_t i = 0; i < 4; ++i) cache.store({0, i}, {}, bytes);
  for (const DiskCache::Entry& entry : cache.entries()) {
    last_write_time(entry.path, entry.used - std::chrono::hours(1));
  }
  cache.load({0, 0});
  for (uint64_t i = 4; i < 7; ++i) cache.store({0, i}, {}, bytes);
  EXPECT_EQ(cache.entries().size(), 4);
  for (const uint64_t i : {0, 4, 5, 6}) EXPECT_TRUE(cache.contains({0, i})) << i;
  EXPECT_THAT(errorOf([&] { cache.store({}, {}, std::string(60'000, 'x')); }),
              testing::HasSubstr("over the cache's limit"));
}

TEST(DiskCache, PrunesOtherFormatsAndClearsNothingButItsOwn) {
  const ScratchFolder folder;
  DiskCache cache({folder.path(), 1 << 20});
  cache.store({1, 2}, {}, "bytes");
  const auto old = folder.write(std::string(32, 'a') + "-0.spincache", "older");
  const auto notes = folder.write("notes.spincache", "mine"), scene = folder.write("a.spin", "{}");
  EXPECT_EQ(cache.prune(1 << 20).entries, 1);
  EXPECT_FALSE(exists(old));
  EXPECT_EQ(cache.prune(0).entries, 1);
  EXPECT_TRUE(exists(notes) && exists(scene) && !cache.contains({1, 2}));
}

TEST(DiskCache, ShowsOnlyWholeEntriesWhileAnotherWritesAndEvicts) {
  const ScratchFolder folder;
  const auto churn = [&] {
    DiskCache cache({folder.path(), 200'000});
    for (uint64_t i = 0; i < 200; ++i) {
      const auto bytesOf = [](uint64_t n) { return std::string(30'000, static_cast<char>(n)); };
      cache.store({0, i % 9}, {}, bytesOf(i % 9));
      EXPECT_TRUE(cache.load({0, i % 7}).value_or(bytesOf(i % 7)) == bytesOf(i % 7));
    }
  };
  const std::jthread other(churn);
  churn();
}

}  // namespace
}  // namespace spindrift::test
