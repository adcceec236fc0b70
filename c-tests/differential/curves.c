/* Eases of every kind. */

#include "script.h"

#include <math.h>

static double host_ease(double progress, void *user) {
    return (((int *)user - game.gifts) % 3 ? 1 : 0.9) * progress * progress * (2 - progress);
}

/* These have no jump, corner or upright tangent, so a frame may land anywhere on them. */
void set_smooth_ease(Animation *tween) {
    static const uint32_t families[] = {TWEEN_FAMILY_LINEAR, TWEEN_FAMILY_SINE,           TWEEN_FAMILY_QUAD,
                                        TWEEN_FAMILY_CUBIC,  TWEEN_FAMILY_QUART,          TWEEN_FAMILY_QUINT,
                                        TWEEN_FAMILY_BACK,   TWEEN_FAMILY_EXPO_CONTINUOUS};
    uint32_t family = ONE_OF(families), mode = below(4);
    COMMAND(set_ease, (tween->id, family, mode), "#%d %u %u", tween->number, family, mode);
}

static void choose_keys(TweenKey *keys, int count) {
    for (int i = 0; i < count; i++) {
        TweenKey *key = &keys[i];
        *key = (TweenKey){.time = (float)i / (count - 1)};
        key->value = i == 0 || (i == count - 1 && chance(80)) ? key->time : (float)between(0, 1.1);
        key->in_tangent = (float)between(-1, 2);
        key->out_tangent = chance(10) ? INFINITY : (float)between(-1, 2);
        if (chance(30)) key->in_weight = key->out_weight = (float)between(0.1, 0.6);
        note("with key %.9g %.9g, tangents %.9g %.9g, weights %.9g", key->time, key->value, key->in_tangent,
             key->out_tangent, key->in_weight);
    }
}

void set_some_curve(Animation *tween) {
    static const char *const texts[] = {"ease",        "ease-in-out", "steps(4, jump-start)", "linear(0, .8 25%, 1)",
                                        "back.out(2)", "OutBounce",   "elastic.out(1.5, 0.4)"};
    if (chance(40)) {
        uint32_t family = chance(8) ? TWEEN_FAMILY_ELASTIC_CONTINUOUS : below(12), mode = below(4);
        COMMAND(set_ease, (tween->id, family, mode), "#%d %u %u", tween->number, family, mode);
        return;
    }
    TweenKey keys[4];
    TweenCurve curve = {.size = sizeof curve, .kind = below(8), .text = ""};
    double *parameters = curve.parameters;
    switch (curve.kind) {
    case TWEEN_CURVE_EASE:
        curve.family = TWEEN_FAMILY_BACK + below(2), curve.mode = below(4);
        curve.count = curve.family == TWEEN_FAMILY_BACK ? 1 : 2;
        parameters[0] = between(1, 2), parameters[1] = between(0.3, 0.6);
        break;
    case TWEEN_CURVE_BLEND:
        curve.family = below(8), curve.mode = below(3);
        break;
    case TWEEN_CURVE_BEZIER:
        for (int i = 0; i < 4; i++) parameters[i] = i % 2 ? between(-0.3, 1.3) : between(0.1, 0.9);
        break;
    case TWEEN_CURVE_STEPS:
        curve.count = 2 + below(5), curve.mode = below(4);
        break;
    case TWEEN_CURVE_KEYS:
        curve.count = 2 + below(3), curve.keys = keys;
        choose_keys(keys, curve.count);
        break;
    case TWEEN_CURVE_TEXT:
        curve.text = ONE_OF(texts);
        if (chance(50)) break;
        COMMAND(set_ease_text, (tween->id, curve.text), "#%d %s", tween->number, curve.text);
        return;
    case TWEEN_CURVE_FUNCTION:
        curve.function = host_ease, curve.user = gift(), curve.release = release;
        tween->is_shaped_by_host = true;
    }
    COMMAND(set_curve, (tween->id, &curve), "#%d kind %u, family %u, mode %u, count %u, (%.9g %.9g %.9g %.9g) %s",
            tween->number, curve.kind, curve.family, curve.mode, curve.count, parameters[0], parameters[1],
            parameters[2], parameters[3], curve.text);
}
