/* A still scene of every kind of VDP1 command. Player 1's buttons each do something that the
 * runner must report, so one build serves every test. */
#include <dn/dn.h>
#include <dn/save.h>

#ifndef BARE
#define BARE 0
#endif

typedef enum Mood { CALM, CROSS } Mood;

struct {
    DnVec3 position;
    Mood mood;
    int bias : 4;
    unsigned flag : 1;
    char name[8];
    int16_t grid[2][3];
} hero = { DN_VEC3(1.5, -2, 0), CROSS, -3, 1, "Dione", { { 1, 2, 3 }, { 4, 5, -6 } } },
  *volatile leader = &hero;

static volatile int marker_x = 8;
static void (*volatile never_set)(void);
static DnTexture chequers;

static void add(DnFrame *frame, DnCommand command, const DnGouraud *shading)
{
    DnCommand *added = dn_vdp1_commands(frame, DN_LAYER_FRONT, 1);
    *added = command;
    added->mode |= DN_MODE_UNTEXTURED;
    if ((command.control & DN_CMD_KIND_MASK) < DN_CMD_POLYGON) {
        added->mode |= DN_MODE_RGB;
        added->texture = chequers.texture;
        added->size = chequers.size;
    }
    if (shading)
        dn_vdp1_shade(frame, added, shading);
}

#define BOX(left, top, right, bottom)                                                              \
    .corners = { { left, top }, { right, top }, { right, bottom }, { left, bottom } }

static void draw(DnFrame *frame)
{
    static const DnGouraud ramp = { { 0, 0x7FFF, 0x7FFF, 0 } };
    static const DnCommand scene[] = {
        { DN_CMD_POLYGON, .colour = DN_RGB(31, 0, 0), BOX(0, 0, 39, 19) },
        { DN_CMD_POLYGON, .colour = DN_RGB(0, 31, 0), BOX(280, 204, 319, 223) },
        { DN_CMD_POLYGON, .colour = DN_RGB(20, 0, 20), BOX(-200, 150, 29, 169) },
        { DN_CMD_POLYGON, .colour = DN_RGB(0, 20, 20), BOX(300, -60, 500, 29) },
        { DN_CMD_POLYGON, .colour = DN_RGB(20, 20, 0),
          .corners = { { 240, 60 }, { 280, 100 }, { 240, 140 }, { 200, 100 } } },
        { DN_CMD_POLYGON, .mode = DN_MODE_HALF_TRANSPARENT, .colour = DN_RGB(0, 0, 30),
          BOX(230, 90, 249, 109) },
        { DN_CMD_SPRITE, .corners = { { 60, 10 } } },
        { DN_CMD_SCALED_SPRITE, BOX(80, 10, 143, 73) },
        { DN_CMD_TEXTURED_QUAD | DN_CMD_FLIP_X, BOX(150, 10, 181, 41) },
        { DN_CMD_POLYLINE, .colour = DN_RGB(31, 31, 31), BOX(50, 150, 150, 200) },
        { DN_CMD_LINE, .colour = DN_RGB(31, 16, 0), .corners = { { 60, 160 }, { 90, 190 } } },
    };
    for (unsigned i = 0; i < DN_COUNT_OF(scene); i++)
        add(frame, scene[i], NULL);
    add(frame, (DnCommand){ DN_CMD_POLYGON, .colour = DN_RGB(16, 16, 16), BOX(60, 90, 123, 121) },
        &ramp);
    add(frame,
        (DnCommand){ DN_CMD_POLYGON, .colour = DN_RGB(0, 0, 31),
                     BOX(marker_x, 210, marker_x + 3, 213) },
        NULL);
}

static void make_texture(void)
{
    uint16_t texels[8][8];
    for (int y = 0; y < 8; y++)
        for (int x = 0; x < 8; x++)
            texels[y][x] = (x / 2 + y / 2) % 2 ? DN_RGB(4 * x, 31, 4 * y) : DN_RGB(8, 0, 0);
    DN_CHECK(dn_texture_make(
        &(DnTextureDesc){ .texels = texels, .width = 8, .height = 8, .colour_mode = DN_MODE_RGB },
        &chequers));
}

static void log_pads(void)
{
    static DnPad before[DN_PORT_COUNT];
    for (DnPort port = 0; port < DN_PORT_COUNT; port++) {
        const DnPad *pad = dn_pad(port);
        int x = (pad->x * 10 + DN_FIXED_ONE / 2) >> 16;
        int trigger = (pad->left_trigger * 10 + DN_FIXED_ONE / 2) >> 16;
        if (pad->kind != before[port].kind || pad->held != before[port].held ||
            pad->x != before[port].x || pad->left_trigger != before[port].left_trigger)
            dn_log("port %d kind %d held %04X x %d trigger %d", port, pad->kind, pad->held, x,
                   trigger);
        before[port] = *pad;
    }
}

/* Four cycles a turn. */
#define SPIN(cycles)                                                                               \
    do {                                                                                           \
        int turns = (cycles) / 4;                                                                  \
        __asm__ volatile("1: dt %0\n\tbf 1b" : "+r"(turns) : : "t");                               \
    } while (0)

DN_INLINE void inlined_work(void)
{
    SPIN(100000);
}

static __attribute__((noinline)) void master_work(void)
{
    SPIN(50000);
    inlined_work();
}

static void slave_work(void *unused)
{
    (void)unused;
    SPIN(200000);
}

DN_INLINE void store(int *volatile where)
{
    *where = 1; /* The misaligned store. */
}

static void misbehave(void *where)
{
    store(where);
    dn_log("still alive");
}

static void count_visit(void)
{
    const DnSaveDesc save = { .name = "VISITS" };
    int visits = 0;
    dn_save_read(&save, &visits, sizeof visits, NULL);
    visits++;
    DN_CHECK(dn_save_write(&save, &visits, sizeof visits));
    dn_log("visits %d", visits);
}

static void obey(const DnPad *pad)
{
    marker_x += (pad->held & DN_BUTTON_RIGHT) != 0;
    DN_ASSERT(!(pad->pressed & DN_BUTTON_X), "marker at %d", marker_x); /* The assertion. */
    if (pad->pressed & DN_BUTTON_Y)
        dn_exit(7);
    if (pad->pressed & DN_BUTTON_Z)
        dn_job_start(misbehave, (char *)&hero + 1);
    if (pad->pressed & DN_BUTTON_L)
        never_set(); /* The null call. */
    while (pad->pressed & DN_BUTTON_R)
        marker_x = 0;
    if (pad->pressed & DN_BUTTON_B)
        count_visit();
    for (int i = 0; pad->pressed & DN_BUTTON_C && i < 2000; i++)
        dn_log("flood %04d ........................................", i);
}

int main(void)
{
    dn_log("hello, %s", leader->name);
    if (BARE)
        return 0;
    DN_CHECK(dn_init(NULL));
    dn_log("%d fields a second", dn_fields_per_second());
    dn_vdp2_set_back_colour(DN_RGB(2, 4, 8));
    make_texture();
    for (;;) {
        DnFrame *frame = dn_frame_begin();
        while (dn_frame_tick(frame)) {
            log_pads();
            obey(dn_pad(DN_PORT_1));
        }
        if (dn_pad(DN_PORT_1)->held & DN_BUTTON_DOWN) {
            DnJob job = dn_job_start(slave_work, NULL);
            master_work();
            dn_job_wait(job);
        }
        draw(frame);
        dn_frame_count(frame, "marker x", marker_x);
        dn_frame_end(frame);
    }
}
