// Sweeps over all the nodes, so that a new one is held to the same rules without a new test.
#include <set>

#include "engine/graph/scene_file.h"
#include "engine/graph/scene_json.h"
#include "engine/graph/scripted.h"
#include "tests/nodes/node_bench.h"
#include "tests/support/errors.h"

namespace spindrift::test {
namespace {

using testing::AnyOf;
using testing::StartsWith;

class EveryNode : public testing::TestWithParam<std::string>, public NodeBench {
 protected:
  using Type = spindrift::ParamType;  // GoogleTest has a ParamType of its own.

  EveryNode() : NodeBench(GetParam()) {}

  /// The number, or a vector of it, for a keyable parameter.
  static ParamValue filled(const ParamSpec& spec, double x) {
    const auto* vector = std::get_if<std::vector<double>>(&spec.defaultValue);
    return vector ? ParamValue(std::vector(vector->size(), x)) : x;
  }

  /// Both ends of a range, and zero; each choice; and text or a file that is empty or nonsense.
  std::vector<ParamValue> extremesOf(const ParamSpec& spec) const {
    const auto [least, most] = spec.hard;
    std::vector<ParamValue> values(spec.choices.begin(), spec.choices.end());
    if (spec.type == Type::Toggle) values = {false, true};
    if (spec.keyable()) values = {filled(spec, least), filled(spec, most)};
    if (spec.keyable() && least < 0 && most > 0) values.push_back(filled(spec, 0));
    if (spec.type == Type::Vector) {
      std::get<std::vector<double>>(values.emplace_back(filled(spec, least))).front() = most;
    }
    if (spec.type == Type::Text || spec.type == Type::File) {
      values = {std::string(), std::string("n\u00f6ne; -1e999 {0} %s"), std::string(5000, 'a')};
    }
    if (spec.type == Type::File) {
      values.emplace_back(folder.path().string());
      values.emplace_back(folder.write("empty", "").string());
    }
    std::erase(values, spec.defaultValue);
    return values;
  }

  /// Those that its script declares too.
  void sweepExtremes(const Document& base) {
    EXPECT_EQ(outcome(base), "no error");
    for (const ParamSpec& spec : typeOf(base, registry, base.at("it")).params) {
      for (const ParamValue& value : extremesOf(spec)) {
        SCOPED_TRACE(spec.name + " = " + valueToJson(value).substr(0, 60));
        EXPECT_THAT(briefOutcome(with(base, spec, value)),
                    AnyOf("no error", StartsWith("node 'it', parameter"), StartsWith("in use")));
      }
    }
  }
};

TEST_P(EveryNode, IsDocumentedAndBounded) {
  EXPECT_THAT(type.help, testing::EndsWith("."));
  for (const InputSpec& input : type.inputs) EXPECT_THAT(input.help, testing::EndsWith("."));
  std::set<std::string> names;
  for (const ParamSpec& spec : type.params) {
    SCOPED_TRACE(spec.name);
    EXPECT_THAT(spec.name, testing::MatchesRegex("[a-z][a-z0-9_]*"));
    EXPECT_TRUE(names.insert(spec.name).second);
    EXPECT_THAT(spec.help, testing::EndsWith("."));
    EXPECT_EQ(errorOf([&] { validated(spec, {spec.defaultValue}); }), "no error");
    for (const Condition& condition : spec.when) EXPECT_NO_THROW(type.param(condition.param));
    if (!spec.keyable()) continue;
    EXPECT_LT(spec.hard.max - spec.hard.min, 1e17);
    EXPECT_GE(spec.soft.value_or(spec.hard).min, spec.hard.min);
    EXPECT_LE(spec.soft.value_or(spec.hard).max, spec.hard.max);
  }
}

TEST_P(EveryNode, BuildsAtItsDefaultsAndIsTheSameAfterASave) {
  EXPECT_EQ(outcome(document), "no error");
  saveScene(document, registry, folder / "a.spin");
  const LoadedScene reopened = loadScene(folder / "a.spin", registry);
  EXPECT_TRUE(reopened.problems.empty());
  EXPECT_EQ(evaluator.key({reopened.document}, "it"), evaluator.key({document}, "it"));
}

TEST_P(EveryNode, HasAKeyThatMovesWithEachParameter) {
  std::set<Key> keys{evaluator.key({document}, "it")};
  for (const ParamSpec& spec : type.params) {
    if (spec.type == Type::File) continue;
    ParamValue other = std::string("other");
    if (spec.name == "clip") other = std::string("none");
    if (spec.name == "camera") other = std::string("Camera");
    if (spec.name == "table") other = std::string("shot,level\nother,2");
    if (spec.type == Type::Toggle) other = !std::get<bool>(spec.defaultValue);
    if (spec.type == Type::Choice) {
      other = spec.choices[spec.defaultValue == ParamValue(spec.choices[0]) ? 1 : 0];
    }
    if (spec.keyable()) other = filled(spec, spec.hard.max);
    if (other == spec.defaultValue) other = filled(spec, spec.hard.min);
    EXPECT_TRUE(
        keys.insert(evaluator.key({setParam(document, registry, "it", spec.name, {other})}, "it"))
            .second)
        << spec.name;
  }
}

TEST_P(EveryNode, GivesASoundResultOrItsOwnErrorAtEachExtreme) { sweepExtremes(document); }

TEST_P(EveryNode, DoesSoWithEveryInputWired) {
  const Document wired = fullyWired();
  if (wired.at("it") != document.at("it")) sweepExtremes(wired);
}

TEST_P(EveryNode, NamesAMissingInputOrDoesWithoutIt) {
  for (const InputSpec& input : type.inputs) {
    SCOPED_TRACE(input.name);
    const std::string message = outcome(rewired(fullyWired(), input, {}));
    if (input.optional) {
      EXPECT_THAT(message, AnyOf("no error", StartsWith("node 'it'")));
    } else {
      EXPECT_EQ(message, "node 'it': nothing is wired to its input '" + input.name + "'");
    }
  }
}

TEST_P(EveryNode, GivesASoundResultOrItsOwnErrorWithEachInputEmpty) {
  for (const InputSpec& input : type.inputs) {
    for (const std::string& source : emptySources(input.kind)) {
      SCOPED_TRACE(input.name + " from " + source);
      for (const Document& base : {document, fullyWired()}) {
        EXPECT_THAT(outcome(rewired(base, input, {{source}})),
                    AnyOf("no error", StartsWith("node 'it'"), StartsWith("in use")));
      }
    }
  }
}

std::vector<std::string> typeNames() {
  std::vector<std::string> names;
  for (const NodeType& type : builtInNodes().types) names.push_back(type.name);
  return names;
}

INSTANTIATE_TEST_SUITE_P(, EveryNode, testing::ValuesIn(typeNames()), [](const auto& test) {
  std::string name = test.param;
  std::ranges::replace(name, '.', '_');
  return name;
});

}  // namespace
}  // namespace spindrift::test
