// A notice above the viewport, with buttons. Unlike a dialog, it can be ignored.
#pragma once

#include <QFrame>
#include <functional>
#include <vector>

namespace spindrift {

class Banners : public QWidget {
 public:
  struct Button {
    QString label;
    std::function<void()> effect;  ///< may be empty; any button closes the notice
  };

  enum class Tone { Warning, News };

  Banners();

  /// Replaces any notice of the same name.
  void announce(const QString& name, const QString& text, const std::vector<Button>& buttons,
                Tone tone = Tone::Warning);
  void dismiss(const QString& name);
};

}  // namespace spindrift
