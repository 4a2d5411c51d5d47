#include "no_guess/search.hpp"

#include <algorithm>
#include <limits>

#include "no_guess/player.hpp"

namespace demine::no_guess {
namespace {

constexpr int kPasses = 40;
constexpr size_t kFrontierPerSwap = 32;
constexpr size_t kTriesPerCell = 4;
constexpr size_t kSuspectsPerMove = 8;
constexpr int kMostNeighboursGained = 4;

class Search {
public:
    explicit Search(const Order& order)
        : order_(order),
          field_(order.rows, order.cols),
          watch_(order.seconds),
          player_(field_, order.mines, order.steps, watch_),
          chance_(order.key),
          start_(field_.cells[order.start]) {
        for (int at : order.protected_cells) field_.mine[field_.cells[at]] = 1;
        for (int cell : field_.cells)
            if (!field_.mine[cell]) free_.push_back(cell);
    }

    Found run() {
        for (int draws = 0; draws < order_.draws; ++draws) {
            draw();
            if (!has_coin_flip() && solve() && player_.hardest() >= order_.easiest) return found();
        }
        for (;;) {
            draw();
            if (repair() && player_.hardest() >= order_.easiest) return found();
        }
    }

private:
    void draw() {
        watch_.poll();
        std::fill(field_.mine.begin(), field_.mine.end(), 0);
        for (int at = 0; at < order_.mines; ++at) {
            std::swap(free_[at], free_[at + chance_.below(free_.size() - at)]);
            field_.mine[free_[at]] = 1;
        }
    }

    // Whether a mine could trade places with the cell beside it and change no number. Most layouts
    // that need a guess have such a pair, and this finds it far sooner than playing does.
    bool has_coin_flip() const {
        const auto is_blind = [&](int cell, int side) {
            const auto shows_nothing = [&](int at) { return field_.mine[at] | field_.wall[at]; };
            return shows_nothing(cell - side) & shows_nothing(cell) & shows_nothing(cell + side);
        };
        const int stride = field_.stride;
        for (int at = 0; at < order_.mines; ++at) {
            const int mine = free_[at];
            for (int step : {1, -1, stride, -stride}) {
                const int side = step == 1 || step == -1 ? stride : 1, other = mine + step;
                if (is_blind(mine - step, side) && is_blind(other + step, side) &&
                    !field_.mine[other] && !field_.wall[other] && other != start_)
                    return true;
            }
        }
        return false;
    }

    bool solve() {
        player_.begin(start_);
        return player_.play(order_.hardest);
    }

    bool repair() {
        for (int passes = kPasses + std::max(field_.rows, field_.cols); passes; --passes) {
            watch_.poll();
            if (solve()) return true;
            if (!mend()) scatter();
        }
        return false;
    }

    bool mend() {
        undecided_ = field_.cells;
        while (!player_.has_won()) {
            watch_.poll();
            survey();
            if (!swap_usefully()) return false;
        }
        return true;
    }

    void survey() {
        const auto is_decided = [&](int cell) { return !player_.is_undecided(cell); };
        undecided_.erase(std::remove_if(undecided_.begin(), undecided_.end(), is_decided),
                         undecided_.end());
        frontier_.clear();
        for (int cell : undecided_)
            if (player_.touches_open(cell)) frontier_.push_back(cell);
    }

    bool swap_usefully() {
        const size_t wanted = 1 + frontier_.size() / kFrontierPerSwap;
        size_t made = 0;
        for (size_t tries = kTriesPerCell * frontier_.size(); tries; --tries) {
            const int one = chance_.choice(frontier_);
            const int other = chance_.choice(undecided_);
            made += may_swap(one, other) && try_swap(one, other);
            if (made == wanted || player_.has_won()) break;
        }
        return made > 0;
    }

    bool may_swap(int one, int other) const {
        if (!player_.is_undecided(one) || !player_.is_undecided(other)) return false;
        if (field_.mine[one] == field_.mine[other]) return false;
        const int gain = field_.mines_around(one) - field_.mines_around(other);
        return (field_.mine[one] ? -gain : gain) <= kMostNeighboursGained;
    }

    bool try_swap(int one, int other) {
        const int before = player_.decided();
        player_.swap(one, other);
        player_.play(std::min(order_.hardest, kMedium));
        if (player_.decided() > before) return true;
        player_.swap(one, other);
        return false;
    }

    bool is_in_the_way(int mine) const {
        if (player_.is_undecided(mine)) return player_.touches_open(mine);
        return std::any_of(field_.around.begin(), field_.around.end(), [&](int step) {
            return player_.is_undecided(mine + step) && !player_.touches_open(mine + step);
        });
    }

    void scatter() {
        std::vector<int> suspects;
        for (int cell : field_.cells)
            if (field_.mine[cell] && is_in_the_way(cell)) suspects.push_back(cell);
        if (suspects.empty()) return;
        for (size_t moves = 1 + suspects.size() / kSuspectsPerMove; moves; --moves) {
            const int from = chance_.choice(suspects);
            const int to = chance_.choice(free_);
            std::swap(field_.mine[from], field_.mine[to]);
        }
    }

    Found found() const {
        Found result{{}, player_.hardest()};
        result.mask.reserve(field_.cells.size());
        for (int cell : field_.cells) result.mask.push_back(field_.mine[cell]);
        return result;
    }

    const Order& order_;
    Field field_;
    Watch watch_;
    Player player_;
    Chance chance_;
    const int start_;
    std::vector<int> free_;  // The cells that may hold a mine. A draw puts its mines first.
    std::vector<int> undecided_, frontier_;
};

}  // namespace

std::optional<Found> find(const Order& order) {
    try {
        return Search(order).run();
    } catch (const OutOfTime&) {
        return std::nullopt;
    }
}

std::optional<int> grade(int rows, int cols, const uint8_t* mask, int start, int64_t steps) {
    if (mask[start]) return std::nullopt;
    Field field(rows, cols);
    int mines = 0;
    for (int at = 0; at < rows * cols; ++at) mines += field.mine[field.cells[at]] = mask[at] != 0;
    Watch watch(std::numeric_limits<double>::infinity());
    Player player(field, mines, steps, watch);
    player.begin(field.cells[start]);
    if (!player.play(kHard)) return std::nullopt;
    return player.hardest();
}

}  // namespace demine::no_guess
