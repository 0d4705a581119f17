#include "studio/view.h"

enum { FIT_MARGIN = 24, FIT_MAX_ZOOM = 4 };

static const float zooms[] = { 1.0F / 64, 1.0F / 32, 1.0F / 16, 1.0F / 8, 0.25F, 0.5F, 1,
                               2,         3,         4,         6,        8,     16 };

Area view_area(const View *view)
{
    Vec2 first = view_to_level(view, (Vec2){ 0, 0 });
    Vec2 last = view_to_level(view, (Vec2){ (float)view->width, (float)view->height });
    return (Area){ (int)floorf(first.x), (int)floorf(first.y), (int)ceilf(last.x),
                   (int)ceilf(last.y) };
}

void view_pan(View *view, Vec2 by)
{
    int most = (int)(TERRAIN_MAX_COORDINATE * view->zoom);
    view->left =
        CLAMP(view->left + (int)lroundf(by.x), -most - view->width / 2, most - view->width / 2);
    view->top =
        CLAMP(view->top + (int)lroundf(by.y), -most - view->height / 2, most - view->height / 2);
}

void view_centre(View *view, Vec2 at)
{
    view_pan(view, vec2_sub(view_to_screen(view, at), view_middle(view)));
}

float view_next_zoom(const View *view, int way)
{
    int last = G_N_ELEMENTS(zooms) - 1, i = way > 0 ? 0 : last;
    while (i + way >= 0 && i + way <= last && (zooms[i] - view->zoom) * (float)way <= 0)
        i += way;
    return zooms[i];
}

void view_set_zoom(View *view, float zoom, Vec2 screen)
{
    Vec2 at = view_to_level(view, screen);
    view->zoom = zoom;
    view_pan(view, vec2_sub(view_to_screen(view, at), screen));
}

void view_fit(View *view, Area area)
{
    float zoom = MIN((float)(view->width - 2 * FIT_MARGIN) / (float)(area.right - area.left),
                     (float)(view->height - 2 * FIT_MARGIN) / (float)(area.bottom - area.top));
    view->zoom = zoom > 1 ? MIN(floorf(zoom), FIT_MAX_ZOOM) : MAX(zoom, zooms[0]);
    view_centre(view,
                (Vec2){ (float)(area.left + area.right) / 2, (float)(area.top + area.bottom) / 2 });
}
