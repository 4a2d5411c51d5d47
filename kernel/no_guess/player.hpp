// A player who never guesses. It ends up wherever demine.solver.no_guess.player does.
#pragma once

#include <cstdint>
#include <vector>

#include "analyser.hpp"
#include "no_guess/field.hpp"
#include "no_guess/watch.hpp"

namespace demine::no_guess {

constexpr int kEasy = 0, kMedium = 1, kHard = 2;

class Player {
public:
    Player(Field& field, int mines, int64_t steps, Watch& watch);

    // Forgets all and opens `start`, which must be safe.
    void begin(int start);
    // Goes as far as reasoning up to `ceiling` leads. True if that clears the board.
    bool play(int ceiling);
    // Moves the mine in one of two undecided cells to the other.
    void swap(int one, int other);

    bool has_won() const { return safe_left_ == 0; }
    int hardest() const { return hardest_; }
    int decided() const { return decided_; }
    bool is_undecided(int cell) const { return faces_[cell] == kClosed; }
    bool touches_open(int cell) const;

private:
    // Bits of `idle_`: the cell is an open number, and is not waiting in that queue.
    static constexpr uint8_t kRead = 1, kCompared = 2;

    void read(int number);
    void compare(int number);
    bool analyse();
    void open(int cell);
    template <bool kIsMine>
    void decide(int cell);
    void wake(int cell);

    Field& field_;
    const int mines_;
    const int64_t steps_;
    Watch& watch_;
    Analyser analyser_;

    // For each place in the field.
    std::vector<uint8_t> faces_;    // kClosed, kKnownMine, or kUnread once open; 0 in the wall.
    std::vector<uint8_t> unknown_;  // A bit for each undecided neighbour.
    std::vector<uint8_t> need_;     // How many of those are mines.
    std::vector<uint8_t> idle_;
    std::vector<uint8_t> first_faces_, first_unknown_;

    std::vector<int> to_read_, to_compare_;
    int reads_waiting_ = 0;
    std::vector<uint8_t> position_;
    int safe_left_ = 0, decided_ = 0, hardest_ = kEasy;
};

}  // namespace demine::no_guess
