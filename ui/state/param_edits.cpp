#include "ui/state/param_edits.h"

#include "engine/graph/edits.h"
#include "engine/graph/scripted.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {

const NodeType* currentType(const Workspace& workspace) {
  const OpenScene& scene = workspace.scene;
  const Node* node = scene.document().find(scene.current());
  return node && scene.registry().find(node->type)
             ? &typeOf(scene.document(), scene.registry(), *node)
             : nullptr;
}

std::vector<double> componentsOf(const ParamValue& value) {
  if (const auto* number = std::get_if<double>(&value)) return {*number};
  if (const auto* vector = std::get_if<std::vector<double>>(&value)) return *vector;
  return {};
}

std::optional<ParamRef> ParamRef::sibling(std::string_view name) const {
  const Node* node = workspace_->scene.document().find(node_);
  if (!node) return std::nullopt;
  const OpenScene& scene = workspace_->scene;
  const ParamSpec* other = typeOf(scene.document(), scene.registry(), *node).findParam(name);
  return other ? std::optional(ParamRef(*workspace_, node_, *other)) : std::nullopt;
}

Param ParamRef::setting() const {
  if (const Node* node = workspace_->scene.document().find(node_)) {
    const auto found = node->params.find(spec_->name);
    // An edit of a script may have given the name to a parameter of another type.
    const auto fits = [&](const Param& param) {
      const ParamValue value = param.keys.empty() ? param.value : ParamValue(param.keys[0].value);
      return componentsOf(value).size() == componentsOf(spec_->defaultValue).size() &&
             (!param.keys.empty() || value.index() == spec_->defaultValue.index());
    };
    if (found != node->params.end() && fits(found->second)) return found->second;
  }
  return {spec_->defaultValue, {}};
}

ParamValue ParamRef::value() const {
  const Param now = setting();
  // Between keys, a whole number is still a whole number.
  return now.keys.empty() ? now.value : allowed(now.at(workspace_->playhead.frame()));
}

bool ParamRef::isDefault() const { return setting() == Param{spec_->defaultValue, {}}; }

bool ParamRef::applies() const {
  const Node* node = workspace_->scene.document().find(node_);
  return node && workspace_->scene.registry().at(node->type).applies(*node, *spec_);
}

bool ParamRef::keyedHere() const { return setting().hasKey(workspace_->playhead.frame()); }

bool ParamRef::setValue(const ParamValue& value) const {
  const Param now = setting();
  if (now.keys.empty()) return value == now.value || set("Set", {value, {}});
  // Left playing, a drag would strew a key on every frame that it passed.
  workspace_->playhead.stop();
  return set("Key", now.withKey(workspace_->playhead.frame(), value));
}

bool ParamRef::setComponents(std::vector<double> components) const {
  if (spec_->type == ParamType::Vector) return setValue(std::move(components));
  return setValue(components.front());
}

bool ParamRef::set(const char* verb, const Param& setting) const {
  OpenScene& scene = workspace_->scene;
  return scene.edit(verb + toQt(" " + node_ + "." + spec_->name), [&](const Document& document) {
    return setParam(document, scene.registry(), node_, spec_->name, setting);
  });
}

void ParamRef::addKey() const {
  if (spec_->keyable()) set("Key", setting().withKey(workspace_->playhead.frame(), value()));
}

void ParamRef::toggleKey() const {
  if (!keyedHere()) return addKey();
  set("Remove key of", setting().withoutKey(workspace_->playhead.frame()));
}

void ParamRef::removeKeys() const { set("Remove keys of", {value(), {}}); }

void ParamRef::reset() const { set("Reset", {spec_->defaultValue, {}}); }

double ParamRef::allowed(double number) const {
  if (spec_->whole || spec_->type == ParamType::Integer) number = std::round(number);
  return std::clamp(number, spec_->hard.min, spec_->hard.max);
}

ParamValue ParamRef::allowed(ParamValue value) const {
  if (auto* number = std::get_if<double>(&value)) *number = allowed(*number);
  if (auto* vector = std::get_if<std::vector<double>>(&value)) {
    for (double& component : *vector) component = allowed(component);
  }
  return value;
}

std::vector<ParamRef> paramsOf(Workspace& workspace, const std::string& member) {
  const Document& document = workspace.scene.document();
  std::vector<ParamRef> params;
  const auto add = [&](const std::string& node, std::string_view only) {
    const Node* found = document.find(node);
    const Registry& registry = workspace.scene.registry();
    if (!found || !registry.find(found->type)) return;
    for (const ParamSpec& spec : typeOf(document, registry, *found).params) {
      if (only.empty() || spec.name == only) params.emplace_back(workspace, node, spec);
    }
  };
  add(member, "");
  if (const auto subnet = document.subnets.find(member); subnet != document.subnets.end()) {
    for (const Promotion& each : subnet->second.promoted) add(each.node, each.param);
  }
  return params;
}

}  // namespace spindrift
