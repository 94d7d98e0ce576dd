// Declares a node from a struct of its parameters and inputs, and one pure function:
//
//   struct Params { double radius = 1; std::shared_ptr<const Surface> surface; };
//
//   return Declare<Params>("levelset.offset", "Grows a surface.")
//       .input("surface", &Params::surface, {.help = "What to grow."})
//       .param("radius", &Params::radius, {.help = "How far.", .unit = "m", .hard = {-100, 100}})
//       .output<Surface>("surface")
//       .compute([](const Params& p, const Context&) { return Outputs{makeValue(grow(p))}; });
//
// Defaults are the struct's own, and each member's C++ type decides what it is in the document.
#pragma once

#include <type_traits>
#include <utility>

#include "engine/core/math.h"
#include "engine/graph/node_type.h"

namespace spindrift {

template <class Params>
class Declare {
 public:
  Declare(std::string name, std::string help) {
    type_.name = std::move(name);
    type_.help = std::move(help);
  }

  Declare& version(int number) {
    type_.version = number;
    return *this;
  }

  /// The function reads Context::time(), so every frame has a key of its own.
  Declare& usesTime() {
    type_.usesTime = true;
    return *this;
  }

  /// The function reads Context::time() only if `test` holds, as for a file that may be animated.
  /// The test may read files, and the parameters declared so far that cannot be keyed.
  Declare& usesTimeIf(bool (*test)(const Params&, const Context&)) {
    type_.usesTimeIf = [test, bind = binder()](const Arguments& arguments, const Context& context) {
      return test(bind(arguments), context);
    };
    return *this;
  }

  /// The function reads Context::fps(), to turn a parameter in frames into seconds.
  Declare& usesFps() {
    type_.usesFps = true;
    return *this;
  }

  /// Its results take longer to compute than to load, so they are worth keeping on disk unasked.
  Declare& slow() {
    type_.slow = true;
    return *this;
  }

  Declare& presets(std::vector<Preset> list) {
    type_.presets = std::move(list);
    return *this;
  }

  /// Puts the parameters that follow under a heading.
  Declare& group(std::string heading) {
    group_ = std::move(heading);
    return *this;
  }

  /// A bool, int, double, Curve, Imath vector, VectorCurve, std::string, or std::filesystem::path
  /// or FileSequence (files that the node reads, which count by their content).
  template <class T, class Owner>
  Declare& param(std::string name, T Owner::*member, ParamOptions options) {
    ParamSpec& spec = addParam(std::move(name), std::move(options));
    describe(spec, Params().*member);
    bindParam([member](Params& p, const Arguments::Setting& setting) { read(setting, p.*member); });
    return *this;
  }

  /// An enum, with a name for each of its values in order.
  template <class Enum, class Owner>
  Declare& choice(std::string name, Enum Owner::*member, const std::vector<std::string>& names,
                  ParamOptions options) {
    ParamSpec& spec = addParam(std::move(name), std::move(options));
    spec.type = ParamType::Choice;
    spec.choices = names;
    spec.defaultValue = names.at(static_cast<size_t>(Params().*member));
    bindParam([member, names](Params& p, const Arguments::Setting& setting) {
      const auto found = std::ranges::find(names, std::get<std::string>(setting.value));
      p.*member = static_cast<Enum>(found - names.begin());
    });
    return *this;
  }

  /// After the other parameters: those that the file of the parameter `name` declares.
  template <class Owner>
  Declare& script(std::string name, ScriptValues Owner::*member,
                  ScriptParams (*reader)(const std::filesystem::path&)) {
    type_.script.emplace(std::move(name), reader);
    return declared({}, member);
  }

  /// The same for parameters that a script of the program's own has declared.
  template <class Owner>
  Declare& declared(const std::vector<ParamSpec>& specs, ScriptValues Owner::*member) {
    binders_.push_back([member, first = type_.params.size()](Params& p, const Arguments& given) {
      for (size_t i = first; i < given.params.size(); ++i) {
        (p.*member).emplace(given.params[i].name, given.params[i].value);
      }
    });
    type_.params.insert(type_.params.end(), specs.begin(), specs.end());
    return *this;
  }

  /// One wire. The member is null if an optional input has none.
  template <class T, class Owner>
  Declare& input(std::string name, std::shared_ptr<const T> Owner::*member, InputOptions options) {
    return addInput({std::move(options), std::move(name), kKindOf<T>},
                    [member](Params& p, const Arguments::Wires& wires) {
                      if (!wires.values.empty()) p.*member = wires.values.front().as<T>();
                    });
  }

  /// One wire of any kind.
  Declare& input(std::string name, Value Params::*member, InputOptions options) {
    return addInput({std::move(options), std::move(name), kAnyKind},
                    [member](Params& p, const Arguments::Wires& wires) {
                      if (!wires.values.empty()) p.*member = wires.values.front();
                    });
  }

  /// One wire, now and on the frame that its options' `restFrame` gives.
  template <class T>
  Declare& input(std::string name, Posed<T> Params::*member, InputOptions options) {
    ensure(!options.restFrame.empty() && !options.optional, "a Posed<T> input has a rest frame");
    return addInput({std::move(options), std::move(name), kKindOf<T>},
                    [member](Params& p, const Arguments::Wires& wires) {
                      if (wires.values.empty()) return;
                      p.*member = {wires.values.front().as<T>(), wires.values.back().as<T>()};
                    });
  }

  /// A list of wires.
  template <class T, class Owner>
  Declare& input(std::string name, std::vector<std::shared_ptr<const T>> Owner::*member,
                 InputOptions options) {
    return addInput({std::move(options), std::move(name), kKindOf<T>, true},
                    [member](Params& p, const Arguments::Wires& wires) {
                      for (const Value& value : wires.values) (p.*member).push_back(value.as<T>());
                    });
  }

  /// One wire, over the span of time in its options.
  template <class T>
  Declare& input(std::string name, Over<T> Params::*member, InputOptions options) {
    ensure(!options.span.isInstant(), "an Over<T> input declares its span");
    return addInput(
        {std::move(options), std::move(name), kKindOf<T>},
        [member](Params& p, const Arguments::Wires& wires) { (p.*member).evaluate = wires.over; });
  }

  template <class T>
  Declare& output(std::string name) {
    type_.outputs.push_back({std::move(name), kKindOf<T>});
    return *this;
  }

  /// Ends the declaration. `function` returns a value for each output, and throws an Error (with
  /// atParam() where one is to blame) on bad input.
  NodeType compute(Outputs (*function)(const Params&, const Context&)) {
    type_.compute = [function, bind = binder()](const Arguments& arguments,
                                                const Context& context) {
      return function(bind(arguments), context);
    };
    return std::move(type_);
  }

  /// Ends the declaration of a simulation, with a Fold of fold.h.
  NodeType fold(const auto& functions, FoldOptions options = {}) {
    type_.fold = functions.erased(std::move(options), binder());
    return std::move(type_);
  }

 private:
  using Binder = std::function<void(Params&, const Arguments&)>;

  std::function<Params(const Arguments&)> binder() const {
    return [binders = binders_](const Arguments& arguments) {
      Params params;
      for (const Binder& bind : binders) bind(params, arguments);
      return params;
    };
  }

  ParamSpec& addParam(std::string name, ParamOptions options) {
    ParamSpec& spec = type_.params.emplace_back(ParamSpec{std::move(options), std::move(name)});
    spec.group = group_;
    return spec;
  }

  void bindParam(const auto& bind) {
    binders_.push_back([bind, i = type_.params.size() - 1](Params& p, const Arguments& arguments) {
      bind(p, arguments.params[i]);
    });
  }

  Declare& addInput(InputSpec spec, const auto& bind) {
    binders_.push_back([bind, i = type_.inputs.size()](Params& p, const Arguments& arguments) {
      bind(p, arguments.inputs[i]);
    });
    type_.inputs.push_back(std::move(spec));
    return *this;
  }

  template <class T>
  static void describe(ParamSpec& spec, const T& initial) {
    ensure(spec.span.isInstant() || std::is_same_v<T, Curve> || std::is_same_v<T, VectorCurve>,
           "only a Curve has a span");
    if constexpr (std::is_same_v<T, bool>) {
      spec.type = ParamType::Toggle;
      spec.defaultValue = initial;
    } else if constexpr (std::is_arithmetic_v<T>) {
      spec.type = std::is_integral_v<T> ? ParamType::Integer : ParamType::Number;
      spec.defaultValue = static_cast<double>(initial);
    } else if constexpr (std::is_same_v<T, Curve>) {
      spec.defaultValue = initial.current();
    } else if constexpr (std::is_same_v<T, VectorCurve>) {
      spec.type = ParamType::Vector;
      spec.defaultValue = initial.curve.valueAt(0);
    } else if constexpr (std::is_same_v<T, FileSequence>) {
      spec.type = ParamType::File;
      spec.defaultValue = std::string();
      spec.sequence = true;
    } else if constexpr (std::is_convertible_v<T, std::string>) {
      spec.type = std::is_same_v<T, std::string> ? ParamType::Text : ParamType::File;
      spec.defaultValue = std::string(initial);
    } else {
      spec.type = ParamType::Vector;
      spec.whole = std::is_integral_v<typename T::BaseType>;
      spec.defaultValue = std::vector<double>(&initial.x, &initial.x + T::dimensions());
    }
  }

  template <class T>
  static void read(const Arguments::Setting& setting, T& member) {
    if constexpr (std::is_same_v<T, bool>) {
      member = std::get<bool>(setting.value);
    } else if constexpr (std::is_arithmetic_v<T>) {
      member = static_cast<T>(std::get<double>(setting.value));
    } else if constexpr (std::is_same_v<T, Curve>) {
      member = setting.curve;
    } else if constexpr (std::is_same_v<T, VectorCurve>) {
      member.curve = setting.curve;
    } else if constexpr (std::is_same_v<T, FileSequence>) {
      member = setting.files;
    } else if constexpr (std::is_convertible_v<T, std::string>) {
      member = std::get<std::string>(setting.value);
    } else {
      const auto& components = std::get<std::vector<double>>(setting.value);
      for (unsigned i = 0; i < T::dimensions(); ++i) {
        member[i] = static_cast<typename T::BaseType>(components[i]);
      }
    }
  }

  NodeType type_;
  std::string group_;
  std::vector<Binder> binders_;
};

}  // namespace spindrift
