#include "engine/graph/param_links.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/graph/edits.h"
#include "engine/graph/scripted.h"
#include "engine/graph/subnets.h"

namespace spindrift {
namespace {

constexpr size_t kLongestChainOfLinks = 1000;

void put(Document& document, const std::string& node, const std::string& param, Param setting) {
  document = changeNode(std::move(document), node,
                        [&](Node& changed) { changed.params[param] = setting; });
}

/// Every linked parameter for which `wanted` holds, as (node, param).
std::vector<ParamLink> followers(const Document& document, const auto& wanted) {
  std::vector<ParamLink> found;
  for (const auto& [name, node] : document.nodes) {
    for (const auto& [param, setting] : node->params) {
      if (setting.link && wanted(*setting.link)) found.push_back({name, param});
    }
  }
  return found;
}

/// The same curve with a key on each frame, so that clamping the keys clamps the curve.
std::vector<Keyframe> baked(const Param& param) {
  constexpr double kMostKeys = 2000;
  const double step = std::ceil((param.keys.back().frame - param.keys.front().frame) / kMostKeys);
  std::vector<Keyframe> keys;
  for (size_t i = 0; i + 1 < param.keys.size(); ++i) {
    const Keyframe& from = param.keys[i];
    const bool held = from.ease == Ease::Step;
    for (int n = 0; from.frame + n * step < param.keys[i + 1].frame && (n == 0 || !held); ++n) {
      const double frame = from.frame + n * step;
      keys.push_back(Param().withKey(frame, param.at(frame)).keys.front());
      keys.back().ease = held ? Ease::Step : Ease::Linear;
    }
  }
  keys.push_back(param.keys.back());
  return keys;
}

void scale(Param& param, const ParamLink& link, const ParamSpec& spec) {
  const auto outOfRange = [&](const Keyframe& key) {
    return std::ranges::any_of(key.value, [&](double x) {
      x = x * link.scale + link.offset;
      return x < spec.hard.min || x > spec.hard.max;
    });
  };
  if (std::ranges::any_of(param.keys, outOfRange)) param.keys = baked(param);
  const auto apply = [&](double& x) {
    x = std::clamp(x * link.scale + link.offset, spec.hard.min, spec.hard.max);
    if (spec.whole || spec.type == ParamType::Integer) x = std::round(x);
  };
  if (auto* number = std::get_if<double>(&param.value)) apply(*number);
  if (auto* vector = std::get_if<std::vector<double>>(&param.value))
    std::ranges::for_each(*vector, apply);
  for (Keyframe& key : param.keys) std::ranges::for_each(key.value, apply);
}

/// A link to a promoted parameter is a link to the parameter behind it.
ParamLink direct(const Document& document, ParamLink link) {
  const Promotion target = promotedParam(document, link.node, link.param);
  link.node = target.node;
  link.param = target.param;
  return link;
}

}  // namespace

Param followed(const Document& document, const Registry& registry, std::string_view node,
               const ParamSpec& spec, const ParamLink& link) try {
  // Walk to the parameter that follows no other, then scale its setting on the way back.
  std::vector<std::pair<ParamLink, const ParamSpec*>> chain{{link, &spec}};
  Param setting;
  for (;;) {
    const ParamLink step = chain.back().first;
    if (step.node == node && step.param == spec.name) throw Error("the links would form a circle");
    if (chain.size() > kLongestChainOfLinks) {
      throw Error(fmt::format("the links would form a circle, or a chain of over {}",
                              kLongestChainOfLinks));
    }
    const Node& source = document.at(step.node);
    const NodeType& type = typeOf(document, registry, source);
    setting = type.setting(source, step.param);
    if (!setting.link) break;
    chain.emplace_back(*setting.link, &type.param(step.param));
  }
  std::ranges::reverse(chain);
  for (const auto& [step, follower] : chain) scale(setting, step, *follower);
  setting.link = link;
  return validated(spec, setting);
} catch (const Error& error) {
  throw Error(fmt::format("cannot follow {}.{}: {}", link.node, link.param, error.cause()))
      .atParam(spec.name);
}

Document linkParam(Document document, const Registry& registry, std::string_view node,
                   std::string_view param, const ParamLink& source) {
  const Param setting{.link = direct(document, source)};
  return setParam(unlinkParam(std::move(document), node, param), registry, node, param, setting);
}

Document unlinkParam(Document document, std::string_view node, std::string_view param) {
  return changeNode(std::move(document), node, [&](Node& changed) {
    if (const auto found = changed.params.find(param); found != changed.params.end())
      found->second.link.reset();
  });
}

Document withFollowersUpdated(Document document, const Registry& registry,
                              const ParamLink& changed) {
  for (std::vector<ParamLink> open{changed}; !open.empty();) {
    const ParamLink source = open.back();
    open.pop_back();
    const auto fromSource = [&](const ParamLink& link) {
      return link.node == source.node && link.param == source.param;
    };
    for (const ParamLink& follower : followers(document, fromSource)) {
      const Node& node = document.at(follower.node);
      const ParamSpec* declared = typeOf(document, registry, node).findParam(follower.param);
      if (!declared) continue;
      const ParamSpec& spec = *declared;
      try {
        put(document, follower.node, follower.param,
            followed(document, registry, follower.node, spec,
                     node.params.at(spec.name).link.value()));
      } catch (const Error& error) {
        throw error.atNode(follower.node);
      }
      open.push_back(follower);
    }
  }
  return document;
}

void followLinks(Document& document, const Registry& registry, std::vector<Error>& problems) {
  changeParamLinks(document, [&](std::optional<ParamLink>& link) {
    try {
      link = direct(document, *link);
    } catch (const Error& error) {
      problems.push_back(error);
      link.reset();
    }
  });
  for (const ParamLink& follower : followers(document, [](const ParamLink&) { return true; })) {
    const Node& node = document.at(follower.node);
    const ParamSpec* declared = typeOf(document, registry, node).findParam(follower.param);
    if (!declared) continue;  // Its script has dropped it.
    const ParamSpec& spec = *declared;
    Param setting{spec.defaultValue};
    try {
      setting =
          followed(document, registry, follower.node, spec, node.params.at(spec.name).link.value());
    } catch (const Error& error) {
      problems.push_back(error.atNode(follower.node));
    }
    put(document, follower.node, follower.param, setting);
  }
}

void changeParamLinks(Document& document,
                      const std::function<void(std::optional<ParamLink>&)>& change) {
  for (const ParamLink& follower : followers(document, [](const ParamLink&) { return true; })) {
    const Param& old = document.at(follower.node).params.at(follower.param);
    Param setting = old;
    change(setting.link);
    if (setting != old) put(document, follower.node, follower.param, setting);
  }
}

}  // namespace spindrift
