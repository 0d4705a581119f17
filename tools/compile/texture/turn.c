/* The eight ways to lay a picture on a quad. */
#include "compile/texture/look.h"

const guint8 turn_corners[TURN_COUNT][4] = {
    { 0, 1, 2, 3 }, { 1, 2, 3, 0 }, { 2, 3, 0, 1 }, { 3, 0, 1, 2 },
    { 0, 3, 2, 1 }, { 1, 0, 3, 2 }, { 2, 1, 0, 3 }, { 3, 2, 1, 0 },
};

guint turn_then(guint first, guint second)
{
    bool mirrored = (first >= FIRST_MIRRORED_TURN) != (second >= FIRST_MIRRORED_TURN);
    return turn_corners[first][turn_corners[second][0]] + (mirrored ? FIRST_MIRRORED_TURN : 0);
}

guint turn_inverse(guint turn)
{
    return turn >= FIRST_MIRRORED_TURN ? turn : (4 - turn) % 4;
}

bool turn_transposes(guint turn)
{
    return turn_corners[turn][0] / 2 != turn_corners[turn][1] / 2;
}

Walk turn_walk(guint turn, int width, int height)
{
    static const int x[4] = { 0, 1, 1, 0 };
    static const int y[4] = { 0, 0, 1, 1 };
    const guint8 *from = turn_corners[turn];
    return (Walk){
        .origin = x[from[0]] * (width - 1) + y[from[0]] * (height - 1) * width,
        .across = x[from[1]] - x[from[0]] + (y[from[1]] - y[from[0]]) * width,
        .down = x[from[3]] - x[from[0]] + (y[from[3]] - y[from[0]]) * width,
        .width = turn_transposes(turn) ? height : width,
        .height = turn_transposes(turn) ? width : height,
    };
}
