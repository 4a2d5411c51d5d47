#include "bot/fifty_fifty.hpp"

#include <cmath>

namespace demine::bot {
namespace {

constexpr double kRounding = 1e-9;
// A hidden 50/50 whose cells' own risks make it rarer than this is not worth an analysis.
constexpr double kWorthCounting = 0.01;

struct Offset {
    int row, col;
};

// Cells that swap their mines unseen, if all the walls are mines or off the board.
struct Shape {
    std::vector<Offset> mined, free, walls;
};

const Shape kShapes[] = {
    {{{0, 0}}, {{0, 1}}, {{-1, -1}, {0, -1}, {1, -1}, {-1, 2}, {0, 2}, {1, 2}}},
    {{{0, 0}}, {{1, 0}}, {{-1, -1}, {-1, 0}, {-1, 1}, {2, -1}, {2, 0}, {2, 1}}},
    {{{0, 0}, {1, 1}}, {{0, 1}, {1, 0}}, {{-1, -1}, {-1, 2}, {2, -1}, {2, 2}}},
};

bool is_half(const Outlook& outlook, int cell) {
    return outlook.is_unsure(cell) && std::abs(outlook.risks[cell] - 0.5) < kRounding;
}

}  // namespace

int unavoidable_fifty_fifty(Desk& desk, const Outlook& outlook, Budget& budget) {
    std::vector<int> side, seen;
    for (int cell = 0; cell < desk.area(); ++cell) {
        if (!is_half(outlook, cell) || (!seen.empty() && seen[cell])) continue;
        seen.resize(desk.area());

        // +1 for a cell that is a mine exactly when this one is, -1 for one that is when it is not.
        side.assign(desk.area(), 0);
        Supposing supposing(desk);
        supposing.that(cell, kKnownMine);
        desk.look(budget);
        int balance = 0;
        for (int other = 0; other < desk.area(); ++other) {
            const Verdict verdict = desk.analyser.verdicts()[other];
            if (!is_half(outlook, other) || verdict == Verdict::Unsure) continue;
            side[other] = verdict == Verdict::Mine ? 1 : -1;
            balance += side[other];
            seen[other] = true;
        }

        bool is_unseen = balance == 0;
        for (int witness = 0; witness < desk.area() && is_unseen; ++witness) {
            if (side[witness] != 0 || outlook.is_mine(witness)) continue;
            int difference = 0;
            for (const int other : desk.around(witness)) difference += side[other];
            is_unseen = difference == 0;
        }
        if (is_unseen) return cell;
    }
    return kNoCell;
}

void weigh_hidden_fifty_fifties(Desk& desk, const Outlook& outlook, Budget& budget,
                                std::vector<double>& doomed) {
    doomed.assign(desk.area(), 0);
    for (int corner = 0; corner < desk.area(); ++corner) {
        if (!outlook.is_unsure(corner)) continue;
        const int row = corner / desk.cols, col = corner % desk.cols;
        const auto is_inside = [&](Offset at) { return desk.contains(row + at.row, col + at.col); };
        const auto cell_at = [&](Offset at) { return corner + at.row * desk.cols + at.col; };
        const auto is_unsure = [&](Offset at) {
            return is_inside(at) && outlook.is_unsure(cell_at(at));
        };
        for (const Shape& shape : kShapes) {
            // The chance of one of the two arrangements, first as if cells were independent.
            double chance = 1;
            for (const Offset at : shape.walls) {
                if (is_inside(at)) chance *= outlook.risks[cell_at(at)];
            }
            if (chance * 0.5 < kWorthCounting) continue;
            double least_risk = 1;
            for (const auto* cells : {&shape.mined, &shape.free}) {
                for (const Offset at : *cells) {
                    least_risk =
                        std::min(least_risk, is_unsure(at) ? outlook.risks[cell_at(at)] : 0);
                }
            }
            if (chance * least_risk < kWorthCounting) continue;

            Supposing supposing(desk);
            for (const Offset at : shape.free) supposing.that(cell_at(at), kUnread);
            for (const Offset at : shape.mined) supposing.that(cell_at(at), kKnownMine);
            for (const Offset at : shape.walls) {
                if (is_unsure(at)) supposing.that(cell_at(at), kKnownMine);
            }
            if (!desk.look(budget)) continue;
            chance = desk.share_of(outlook);
            for (const auto* cells : {&shape.mined, &shape.free, &shape.walls}) {
                for (const Offset at : *cells) {
                    if (is_unsure(at)) doomed[cell_at(at)] += chance;
                }
            }
        }
    }
}

}  // namespace demine::bot
