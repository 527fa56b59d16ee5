#include <thread>

#include "meshing.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::test {
namespace {

/// A host's own job system: plain threads, each taking its share backward.
class HostJobs final : public Executor {
 public:
  std::size_t workers() const override { return 5; }
  void for_each(std::size_t count, const Job& job) override {
    std::vector<std::jthread> threads;
    threads.reserve(workers());
    for (std::size_t worker = 0; worker < workers(); ++worker) {
      threads.emplace_back([&, worker] {
        for (std::size_t i = worker; i < count; i += workers()) job(count - 1 - i, worker);
      });
    }
  }
};

Recipe level_ground(Region region) {
  return {.density = fields::ground(fields::constant(4.5F)), .region = region};
}

std::string refusal(const Recipe& recipe, const BakeOptions& options = {}) {
  InlineExecutor executor;
  const auto report = bake(recipe, executor, discard, options);
  return report ? "" : report.error().message;
}

TEST(Bake, SamplesOnlyTheChunksThatMayHoldASurface) {
  const BakeReport report = report_of(level_ground({{-32, -640, 0}, {64, 640, 33}}));
  EXPECT_EQ(report.chunks, 3U * 40 * 2);
  EXPECT_EQ(report.sampled_chunks, 6U);
  EXPECT_EQ(report.surface_chunks, 6U);
  EXPECT_EQ(report.triangles, 2U * 96 * 33);
}

TEST(Bake, HillsIsTheStatedWorkload) {
  const BakeReport report = report_of(scenes::hills(1));
  EXPECT_EQ(report.chunks, 384U);
  EXPECT_NEAR(report.surface_chunks, 190, 25);
  EXPECT_NEAR(report.triangles, 190 * 2500, 190 * 400);
}

TEST(Bake, AnyExecutorGivesTheSameHash) {
  Recipe recipe = scenes::hills(2);
  const std::uint64_t expected = report_of(recipe).hash;
  HostJobs jobs;
  EXPECT_EQ(bake(recipe, jobs, discard)->hash, expected);
  EXPECT_EQ(bake(recipe, *make_thread_pool(), discard)->hash, expected);
  recipe.region.max.x -= 1;
  EXPECT_NE(report_of(recipe).hash, expected);
}

TEST(Bake, AnEmptyWorldIsNoError) {
  EXPECT_TRUE(surfaces_of({.density = fields::constant(1), .region = {Cell(0), Cell(99)}}).empty());
}

TEST(Bake, RefusesARegionTooLargeForMemory) {
  const auto refused = [](const std::string& message, const char* how) {
    return message.find("too large for memory") != std::string::npos &&
           message.find(how) != std::string::npos;
  };
  EXPECT_TRUE(refused(refusal(level_ground({Cell(-cell_limit), Cell(cell_limit)})), "chunks"));
  EXPECT_TRUE(refused(refusal(level_ground({{0, 0, 0}, {99999, 64, 99999}})), "about"));
  EXPECT_TRUE(refused(refusal(scenes::hills(1), {.memory_limit = 1 << 20}), "over"));
}

TEST(Bake, ProgressRisesToOneAndCanStopIt) {
  std::vector<double> seen;
  const auto watch = [&](double done) -> Result<> {
    seen.push_back(done);
    return {};
  };
  const Recipe recipe = level_ground({{0, 0, 0}, {400, 32, 400}});
  EXPECT_EQ(refusal(recipe, {.progress = watch}), "");
  EXPECT_TRUE(seen.size() > 1 && std::ranges::is_sorted(seen) && seen.back() == 1.0);
  EXPECT_EQ(refusal(recipe, {.progress = [](double) -> Result<> { return fail("stop"); }}), "stop");
}

TEST(Bake, ExplainsARecipeThatCannotBeBuilt) {
  EXPECT_EQ(refusal({}), "the recipe has no density field");
  EXPECT_TRUE(
      refusal(level_ground({Cell(0), {4, 0, 4}})).starts_with("the region 0,0,0:4,0,4 is empty"));
  EXPECT_TRUE(refusal(level_ground({Cell(cell_limit), Cell(cell_limit + 1)}))
                  .starts_with("the region reaches past"));
  Recipe recipe = level_ground({Cell(0), Cell(8)});
  recipe.paint = {{.material = 3}};
  EXPECT_TRUE(refusal(recipe).starts_with("a paint rule names material 3"));
}

}  // namespace
}  // namespace tilescape::test
