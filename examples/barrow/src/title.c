#include "title.h"

#include "panel.h"

#include <stdio.h>

enum { NAME_Y = 112, MOTTO_Y = 126, PROMPT_Y = 158, CONTROLS_Y = 200, SHADOW = 19 };

#define LOGO_CENTRE DN_VEC2(160, 52)
#define SHADE DN_RGB(2, 2, 6)

static const DnVec2 places[CHARACTER_COUNT] = { { DN_FIX(44), DN_FIX(400) },
                                                { DN_FIX(276), DN_FIX(400) } };

void title_open(Title *title)
{
    title->time = 0;
    for (int i = 0; i < CHARACTER_COUNT; i++)
        title->looks[i] = dn_sequencer_make(find_sheet(characters[i].sheet), WARDEN_CLIP_IDLE);
    DN_CHECK(dn_music_play(ASSET_MOOR_MUSIC, &(DnMusicDesc){ .loop = true }));
}

void title_step(Title *title, const DnPad *pad)
{
    int choice = pad->x < 0 ? 0 : pad->x > 0 ? 1 : title->choice;
    if (choice != title->choice) {
        title->choice = choice;
        dn_sequencer_play(&title->looks[choice], WARDEN_CLIP_SLASH);
        dn_sequencer_then(&title->looks[choice], WARDEN_CLIP_IDLE);
        dn_sound_play(ASSET_SWING, NULL, NULL);
    }
    title->time = (title->time + STEP_SECONDS) % DN_FIXED_ONE;
    for (int i = 0; i < CHARACTER_COUNT; i++)
        dn_sequencer_advance(&title->looks[i], STEP_SECONDS);
}

void title_draw(const Title *title, const Stage *stage, DnFrame *frame, DnCanvas *words)
{
    stage_draw(stage, frame, TITLE_VIEW);
    for (int i = 0; i < CHARACTER_COUNT; i++)
        draw_shadow(stage, frame, TITLE_VIEW, places[i], SHADOW);
    DnCanvas *canvas = dn_canvas_begin(frame, &(DnCanvasDesc){ TITLE_VIEW, .under_views = true });
    for (int i = 0; i < CHARACTER_COUNT; i++)
        dn_sprite_draw(canvas, title->looks[i].sprite, title->looks[i].frame, places[i],
                       &(DnSpriteStyle){ flip_of(i ? -1 : 1), .flash = SHADE,
                                         .flash_amount = i == title->choice ? 0 : 150 });
    dn_sprite_draw(words, find_sheet(ASSET_LOGO), 0, LOGO_CENTRE, NULL);

    char name[24];
    snprintf(name, sizeof name, "<  %s  >", characters[title->choice].name);
    panel_say(words, NAME_Y, INK_GOLD, name);
    panel_say(words, MOTTO_Y, INK_WHITE, characters[title->choice].motto);
    if (title->time < DN_FIX(0.7))
        panel_say(words, PROMPT_Y, INK_GOLD, "PRESS START");
    panel_say(words, CONTROLS_Y, INK_DIM, "A THROW   B SWORD   C JUMP   L R GUARD");
}
