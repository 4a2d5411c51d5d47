// The bot: certain moves first, then the best kind of guess that the position allows.
#pragma once

#include <optional>
#include <vector>

#include "bot/desk.hpp"
#include "bot/endgame.hpp"
#include "bot/lookahead.hpp"
#include "bot/style.hpp"

namespace demine::bot {

class Bot {
public:
    Bot(int rows, int cols, int mines, const Style& style, void (*poll)())
        : desk_(rows, cols, mines), style_(style), lookahead_(desk_, style_), poll_(poll) {}

    // The cell to open in a position with no safe cell; kNoCell if it cannot be analysed.
    int guess(const uint8_t* faces);

    // Perfect play from a position, if it has at most `most_layouts`.
    Ending solve_ending(const uint8_t* faces, int most_layouts);

    // Plays a whole game, as `guess` and the solver would move by move. `hidden` is each cell's
    // number, or kKnownMine. True if it wins; nothing if a position is too hard.
    std::optional<bool> play(const uint8_t* hidden, int start);

private:
    bool read(const uint8_t* faces, Budget& budget);
    int choose(Budget& budget);
    Ending solve_all(int most_layouts, Budget& budget);
    int solve_sealed_region(Budget& budget);
    Ending solve_cells(int mines, int most_layouts, Budget& budget);
    int safest() const;
    void open(const uint8_t* hidden, int cell);
    void follow_single_numbers(const uint8_t* hidden);

    Desk desk_;
    const Style style_;
    Lookahead lookahead_;
    Endgame endgame_;
    void (*const poll_)();
    Outlook outlook_;
    std::vector<int> cells_, waiting_;
    std::vector<uint8_t> seen_;
    int safe_left_ = 0;
};

}  // namespace demine::bot
