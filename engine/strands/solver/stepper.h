// One linearly implicit step of a batch, solved directly from the tips to the root and back.
#pragma once

#include "engine/strands/solver/batch.h"
#include "engine/strands/solver/contacts.h"
#include "engine/strands/solver/loads.h"
#include "engine/strands/solver/models.h"

namespace spindrift::strands {

/// Radians. A segment is expected to go on turning, but by no more than this in a step.
inline constexpr double kLongestGuess = 0.3;

/// A contact is so many times stiffer than the segment that it holds.
inline constexpr double kContactHardness = 1e4;

/// Solves in a step that has contacts, which come and go between them.
inline constexpr int kFewestContactSolves = 3, kMostContactSolves = 4;

/// Then the forces are left out, and so many more may be spent on the least move that clears all.
inline constexpr int kMostClearingSolves = 16;

/// The share of a segment by which a contact may be crossed.
inline constexpr double kSlack = 0.004;

/// Shares of a segment. It answers for a little beyond its ends, so that a joint leaves no gap.
inline constexpr double kOverlap = 0.05, kNearestToRoot = 0.2;

template <class Model, class R>
class Stepper {
 public:
  /// The contacts are in the order of their points, and from each plant's origin.
  Stepper(Batch<R>& batch, const StrandSettings& settings, std::span<Contact> contacts)
      : batch_(batch), rods_(batch.rods), settings_(settings), contacts_(contacts) {}

  /// Steps by `seconds`, to the time `end` after the frame's start.
  void step(double seconds, double end) {
    end_ = end;
    begin(seconds);
    guess();
    for (int solves = 1;; ++solves) {
      const bool touches = reviewContacts(solves == 1);
      if (solves > 1 && !touches && (solves > kFewestContactSolves || !anyActive())) break;
      eliminate(true);
      substitute();
      if (solves == 1 && !std::is_same_v<Model, Joints> && forks()) releaseTwists();
      if (contacts_.empty() || solves == kMostContactSolves) break;
    }
    for (int solves = 0; solves < kMostClearingSolves && holdWhatIsCrossed(); ++solves) {
      eliminate(false);
      substitute();
    }
    finish();
  }

 private:
  void begin(double seconds) {
    // The formula for uneven steps. After a far shorter one, or none, it is backward Euler.
    const R ratio = 2.5 * batch_.lastStep > seconds ? seconds / batch_.lastStep : R{};
    const R lead = ratio * ratio / (1 + 2 * ratio);
    step_ = {seconds, (1 + 2 * ratio) / ((1 + ratio) * seconds), settings_.followsRest ? 0.0 : 1.0};
    for (Rod<R>& rod : rods_) {
      rod.coastOffset = rod.offset + (rod.offset - rod.earlierOffset) * lead;
      rod.coastVelocity = rod.velocity + (rod.velocity - rod.earlierVelocity) * lead;
      rod.earlierOffset = rod.offset;
      rod.earlierVelocity = rod.velocity;
      if (rod.parent < 0) continue;
      const Rod<R>& parent = rods_[rod.parent];
      rod.bendBefore = bendOf(rod, parent);
      rod.stretchBefore = rod.stretch;
      rod.restSpan = restOf(rod) - restOf(parent);
      rod.span = rod.rotation(rod.restSpan) * rod.stretch;
    }
  }

  Vec<R> restOf(const Rod<R>& rod) const { return rod.restFrom + rod.restVelocity * end_; }

  /// Linearising where the plant is heading, and not where it is, keeps the second order.
  void guess() {
    for (Rod<R>& rod : rods_.subspan(1)) {
      const Rod<R>& parent = rods_[rod.parent];
      const Vec<R> swing = rod.velocity - parent.velocity -
                           (rod.restVelocity - parent.restVelocity) * step_.restShare;
      const Vec<R> turn = cross(rod.span, swing) * (step_.seconds / square(length(rod.span)));
      take(rod, Model::freedomFor(rod, turn * atMost(kLongestGuess / length(turn), 1)));
    }
  }

  bool forks() const {
    for (int i = 1; i < std::ssize(rods_); ++i) {
      if (rods_[i].parent != i - 1) return true;
    }
    return false;
  }

  /// Springs hold their frames' twist through a solve. A limb that sways its side branches twists,
  /// and would lock, so a solve as joints follows, which holds the stretch and frees the twist.
  void releaseTwists() {
    reviewContacts(false);
    eliminate<Joints>(true);
    substitute<Joints>();
  }

  template <class As = Model>
  void take(Rod<R>& rod, const Vec<R>& freedom) {
    const Rod<R>& parent = rods_[rod.parent];
    As::take(rod, freedom);
    rod.span = rod.rotation(rod.restSpan) * rod.stretch;
    rod.offset = parent.offset + (rod.span - rod.restSpan);
  }

  template <class As = Model>
  void eliminate(bool forced) {
    const double viscosity = viscosityOf(settings_.material, step_.seconds);
    for (Rod<R>& rod : rods_) rod.beyond = {}, rod.tension = {};
    auto contact = contacts_.rbegin();
    for (int i = static_cast<int>(rods_.size()) - 1; i > 0; --i) {
      Rod<R>&rod = rods_[i], &parent = rods_[rod.parent];
      Block<R> own = loadsOn(rod, parent, step_, settings_);
      Tie<R> tie = As::tie(rod, parent, viscosity);
      // Tension resists turning. Compression is left to the forces, so the system stays definite.
      const R metres = length(rod.span);
      const Vec<R> along = rod.span * (1 / metres);
      own.yy += across(along).times(atLeast(dot(own.onY + rod.tension, along), 0) / metres);
      parent.tension += own.onU + rod.tension;
      // The stress that holds the rest pose up, which turns with the segment.
      own.onY += rod.rotation({R{}, rod.carried, R{}});
      if (!forced) own.onU = own.onY = tie.onOwn = tie.onParent = {};
      for (; contact != contacts_.rend() && contact->point == i; ++contact) {
        if (contact->active) addContact(own, parent.tension, *contact);
      }
      const Block<R> whole = withBeyond<As>(rod, own);
      const Mat<R> compliance = inverse(whole.yy + tie.own), back = transposed(tie.mutual);
      rod.free = compliance * (whole.onY + tie.onOwn);
      rod.byMove = (compliance * whole.yu).times(-1.0);
      rod.byParent = compliance * tie.mutual;
      if (rod.parent == 0) continue;
      parent.beyond.uu += whole.uu + whole.uy * rod.byMove;
      parent.beyond.uy += whole.uy * rod.byParent;
      parent.beyond.yu -= back * rod.byMove;
      parent.beyond.yy += tie.parents - back * rod.byParent;
      parent.beyond.onU += whole.onU - whole.uy * rod.free;
      parent.beyond.onY += tie.onParent + back * rod.free;
    }
  }

  /// The system of a segment and all beyond it, in the move of its start and its own freedom.
  template <class As>
  static Block<R> withBeyond(const Rod<R>& rod, const Block<R>& own) {
    const Block<R>& beyond = rod.beyond;
    const auto right = [&](const Mat<R>& m) { return As::byFreedom(rod, m); };
    const auto left = [&](const Mat<R>& m) { return transposed(right(transposed(m))); };
    return {own.uu + beyond.uu,
            right(own.uy + beyond.uu) + beyond.uy,
            left(own.yu + beyond.uu) + beyond.yu,
            left(right(own.yy + beyond.uu) + beyond.uy) + right(beyond.yu) + beyond.yy,
            own.onU + beyond.onU,
            As::onFreedom(rod, own.onY + beyond.onU) + beyond.onY};
  }

  template <class As = Model>
  void substitute() {
    rods_[0].move = rods_[0].freedom = {};
    R longest{};
    for (Rod<R>& rod : rods_.subspan(1)) {
      const Rod<R>& parent = rods_[rod.parent];
      rod.freedom = rod.free + rod.byMove * parent.move + rod.byParent * parent.freedom;
      const Vec<R> change = As::spanChange(rod, rod.freedom);
      const R turn = dot(change, change) / dot(rod.span, rod.span);
      rod.move = parent.move + change;
      longest = turn > longest ? turn : longest;
    }
    // Contacts hold only if the whole plant takes the same share of its step.
    const R share = contacts_.empty() ? R{} + 1 : atMost(kLongestTurn / root(longest + 1e-30), 1);
    for (Rod<R>& rod : rods_.subspan(1)) take<As>(rod, rod.freedom * share);
    for (Contact& contact : contacts_) {
      const Vec3d move = at(contact, contact.share, [](const Rod<R>& rod) { return rod.move; });
      contact.force =
          contact.active ? -contact.stiffness * (contact.gap + move.dot(contact.normal)) : 0;
    }
  }

  Vec3d at(const Contact& contact, double share, const auto& valueOf) const {
    const Rod<R>& rod = rods_[contact.point];
    return (1 - share) * valueOf(rods_[rod.parent]).template lane<Vec3d>(contact.lane) +
           share * valueOf(rod).template lane<Vec3d>(contact.lane);
  }

  Vec3d placeOf(const Contact& contact, double share) const {
    return at(contact, share, [this](const Rod<R>& rod) { return restOf(rod) + rod.offset; });
  }

  /// Finds the gap, and returns whether the contact can act.
  bool measure(Contact& contact) const {
    if (!contact.peg) {
      contact.gap = (placeOf(contact, 1) - contact.anchor).dot(contact.normal);
      return true;
    }
    const Vec3d start = placeOf(contact, 0), span = placeOf(contact, 1) - start;
    const double share = (*contact.peg - start).dot(span) / span.length2();
    contact.share = std::clamp(share, 0.0, 1.0);
    contact.normal =
        (contact.normal - span * (contact.normal.dot(span) / span.length2())).normalized();
    contact.gap = (start - *contact.peg).dot(contact.normal);
    // A root cannot give way.
    return share > (rods_[contact.point].parent == 0 ? kNearestToRoot : -kOverlap) &&
           share < 1 + kOverlap;
  }

  /// Holds those that are crossed, and lets go of those that pull. Says whether more work is
  /// needed.
  bool reviewContacts(bool first) {
    bool unsettled = false;
    for (Contact& contact : contacts_) {
      const Rod<R>& rod = rods_[contact.point];
      const double metres = laneOf(length(rod.restSpan), contact.lane);
      const bool active =
          measure(contact) && (contact.active ? contact.force > 0 : contact.gap < 0);
      unsettled |= active != contact.active || (active && contact.gap < -kSlack * metres);
      contact.active = active;
      if (!first) continue;
      const R own =
          (rod.mass + rod.addedMass) * step_.rate * step_.rate + rod.bending / square(metres);
      contact.stiffness = kContactHardness * laneOf(own, contact.lane);
    }
    return unsettled;
  }

  /// None is let go now, and none has friction. Says whether any is crossed.
  bool holdWhatIsCrossed() {
    bool crossed = false;
    for (Contact& contact : contacts_) {
      contact.active =
          measure(contact) && (contact.gap < 0 || (contact.active && contact.force > 0));
      crossed |=
          contact.active &&
          contact.gap < -kSlack * laneOf(length(rods_[contact.point].restSpan), contact.lane);
      contact.force = 0;
    }
    return crossed;
  }

  bool anyActive() const { return std::ranges::any_of(contacts_, &Contact::active); }

  /// Friction is a spring along the surface, which pulls as hard as Coulomb allows at the last
  /// slip.
  void addContact(Block<R>& block, Vec<R>& tension, const Contact& contact) const {
    Vec3d slip = placeOf(contact, contact.heldShare) - contact.anchor;
    slip -= slip.dot(contact.normal) * contact.normal;
    const double least = 1e-3 * laneOf(length(rods_[contact.point].restSpan), contact.lane);
    const double grip =
        std::min(settings_.friction * std::max(contact.force, 0.0) / std::max(slip.length(), least),
                 contact.stiffness);
    Vec<R> normal, force;
    R firm{}, sticky{};
    normal.set(contact.lane, contact.normal);
    force.set(contact.lane, -contact.stiffness * contact.gap * contact.normal - grip * slip);
    setLane(firm, contact.lane, contact.stiffness - grip);
    setLane(sticky, contact.lane, grip);
    const Mat<R> slope = outer(normal, normal * firm) + Mat<R>::diagonal(sticky);
    tension += normal * std::max(contact.force, 0.0);
    block.uu += slope;
    block.uy += slope.times(contact.share);
    block.yu += slope.times(contact.share);
    block.yy += slope.times(square(contact.share));
    block.onU += force;
    block.onY += force * contact.share;
  }

  void finish() {
    Model::settle(rods_);
    batch_.lastStep = R{} + step_.seconds;
    for (Rod<R>& rod : rods_) rod.velocity = step_.velocityOf(rod);
    if (settings_.yield <= 0) return;
    const double kept = settings_.recovery > 0 ? std::exp(-step_.seconds / settings_.recovery) : 1;
    for (Rod<R>& rod : rods_.subspan(1)) {
      const Vec<R> bend = bendOf(rod, rods_[rod.parent]), strain = bend - rod.set;
      // It yields to being bent further, and not to lagging behind its own recovery.
      const R flow = atLeast(1 - settings_.yield / length(strain), 0);
      const R pressed = dot(bend, bend) > dot(rod.bendBefore, rod.bendBefore) ? flow : R{};
      rod.set = (rod.set + strain * pressed) * kept;
    }
  }

  Batch<R>& batch_;
  std::span<Rod<R>> rods_;
  const StrandSettings& settings_;
  std::span<Contact> contacts_;
  Step<R> step_{};
  double end_ = 0;
};

}  // namespace spindrift::strands
