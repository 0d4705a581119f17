#include "../records.h"
#include "screens.h"

#include "assets.h"

enum { LEFT = 18, WIDTH = 168, TOP = 52, ROW_HEIGHT = 19, ROW_STEPS = 20, ROWS = 5 };
enum { RELIC_BONUS = STEPS(8), DEATH_PENALTY = STEPS(5) };

static bool is_last_level, is_record;
static DnResult saving;

static bool step_results(void)
{
    int age = screen_age();
    if (age % ROW_STEPS == 0 && age <= ROWS * ROW_STEPS)
        dn_sound_play(age < ROWS * ROW_STEPS ? ASSET_SFX_MOVE : ASSET_SFX_RELIC, NULL, NULL);
    return !(ui_pressed() & UI_CONFIRM) || age < ROWS * ROW_STEPS;
}

/* By the time against the level's par. Relics take time to find, and give it back. */
static const char *rank_of(const Game *game, const Hero *hero)
{
    int time = hero->time - game->relics * RELIC_BONUS + hero->deaths * DEATH_PENALTY;
    return time <= game->par           ? "S"
           : time <= game->par * 4 / 3 ? "A"
           : time <= game->par * 2     ? "B"
                                       : "C";
}

/* False until its turn has come. */
static bool begin_row(int row, const char *label, int *y)
{
    *y = TOP + 7 + row * ROW_HEIGHT;
    ui_small(LEFT + 8, *y, DN_ALIGN_LEFT, UI_SKY, label);
    return screen_age() >= (row + 1) * ROW_STEPS;
}

static void draw_figures(const Game *game, const Hero *hero, int right)
{
    const Digits figures[] = { ui_time(hero->time), ui_number(hero->found), ui_number(hero->pops) };
    for (int row = 0; row < 3 && screen_age() >= (row + 1) * ROW_STEPS; row++) {
        bool has_no_time = row == 0 && hero->state != HERO_FINISHED;
        ui_small(right, TOP + 7 + row * ROW_HEIGHT, DN_ALIGN_RIGHT,
                 hero->player == game_leader(game) ? UI_GOLD : UI_WHITE,
                 has_no_time ? "-" : figures[row].text);
    }
}

static const char *heading(const Game *game)
{
    if (game->mode == MODE_RACE)
        return game_leader(game) ? "Player 2 wins!" : "Player 1 wins!";
    return is_last_level ? "All clear!" : "Level clear!";
}

static const char *footnote(void)
{
    if (saving != DN_OK)
        return "Backup memory is full or unusable: not saved";
    return is_last_level ? "Thank you for playing!   Press A" : "Press A";
}

static void draw_results(DnFrame *frame, bool running)
{
    (void)running;
    const Game *game = &stage.game;
    const int right = LEFT + WIDTH - 8;
    stage_draw_portrait(frame, DN_DEGREES(20));
    ui_plate(-8, 16, 216, 24, PLATE_ORANGE);
    ui_large(LEFT, 19, DN_ALIGN_LEFT, heading(game));
    ui_panel(LEFT, TOP, WIDTH, 124);

    static const char *const labels[] = { "Time", "Gems", "Foes" };
    int y;
    for (int row = 0; row < 3; row++)
        begin_row(row, labels[row], &y);
    for (int i = 0; i < game->hero_count; i++)
        draw_figures(game, &game->heroes[i], right - 58 * (game->hero_count - 1 - i));
    if (begin_row(3, "Relics", &y))
        for (int i = 0; i < RELICS_A_LEVEL; i++)
            ui_icon(right - 44 + 18 * i, y + 5, i < game->relics ? ICON_RELIC : ICON_NO_RELIC,
                    NULL);
    int since = screen_age() - ROWS * ROW_STEPS;
    if (since < 0)
        return;
    y += ROW_HEIGHT + 14;
    ui_small(LEFT + 8, y, DN_ALIGN_LEFT, UI_SKY, "Rank");
    ui_banner(right - 20, y + 5, DN_FIX(2) + dn_max(8 - since, 0) * DN_FIX(0.4),
              rank_of(game, &game->heroes[game_leader(game)]));
    if (is_record && since % 30 < 20)
        ui_small(LEFT + WIDTH / 2, TOP + 132, DN_ALIGN_CENTRE, UI_GOLD, "New best time!");
    ui_footer(footnote());
}

void results_run(bool is_last)
{
    const Game *game = &stage.game;
    const Hero *hero = &game->heroes[0];
    const Record *best = &records[stage.number];
    is_last_level = is_last;
    is_record = game->mode == MODE_ALONE && (!best->time || hero->time < best->time);
    saving = game->mode != MODE_ALONE
                 ? DN_OK
                 : records_add(stage.number, (Record){ (uint16_t)hero->time, (uint16_t)hero->found,
                                                       (uint16_t)game->relics });
    DN_CHECK(dn_music_play(ASSET_RESULTS_MUSIC, NULL));
    screen_run(step_results, draw_results);
}
