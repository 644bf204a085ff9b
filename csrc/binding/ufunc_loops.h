/* Making NumPy's inner loops, for float32 and float64, from one function that takes operands.
 *
 * Each is compiled twice: for any strides, and for the layout in which its operands are usually
 * given, where the compiler can see the strides and so vectorises it. */
#pragma once

#include "binding/binding.h"

#include "platform/vectorised.h"

#define INLINE static inline __attribute__((always_inline))

enum {
    MAX_OPERANDS = 6
};

/* One input or output of a loop. `core_step` is the stride along its vector, if it is one. */
typedef struct {
    char *data;
    npy_intp step, core_step;
    bool single; /* float32; a constant once the loop is inlined */
} operand;

INLINE double get(operand from, npy_intp i, int component)
{
    const char *at = from.data + i * from.step + component * from.core_step;
    return from.single ? *(const float *)at : *(const double *)at;
}

INLINE void put(operand to, npy_intp i, int component, double value)
{
    char *at = to.data + i * to.step + component * to.core_step;
    if (to.single) {
        *(float *)at = (float)value;
    } else {
        *(double *)at = value;
    }
}

typedef struct {
    int numbers; /* in one element */
    bool shared; /* usually one element serves the whole loop; otherwise they lie packed */
    bool boolean;
} layout;

#define EACH(count) {.numbers = (count)}
#define SHARED(count) {.numbers = (count), .shared = true}
#define EACH_BOOLEAN {.numbers = 1, .boolean = true}

/* NumPy lists every operand's step, then the core steps of those that are vectors. */
INLINE void unpack(operand *op, const layout *usual, int count, char **args, const npy_intp *steps,
                   bool single)
{
    const npy_intp *core_steps = steps + count;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        op[i] = (operand){args[i], steps[i], usual[i].numbers > 1 ? *core_steps++ : 0, single};
    }
}

/* Restates the operands with steps that the compiler can see. False if they are not laid out as
 * usual. Shared operands are copied into `shared`. */
INLINE bool as_usual(operand *known, const operand *op, const layout *usual, int count,
                     double shared[][4])
{
    bool matches = true;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        const npy_intp item = op[i].single ? sizeof(float) : sizeof(double);
        if (usual[i].shared) {
            for (int component = 0; component < usual[i].numbers; component++) {
                shared[i][component] = get(op[i], 0, component);
            }
            known[i] = (operand){(char *)shared[i], 0, sizeof(double), false};
        } else {
            const npy_intp step = usual[i].boolean ? 1 : usual[i].numbers * item;
            known[i] = (operand){op[i].data, step, item, op[i].single};
            matches &= usual[i].numbers == 1 || op[i].core_step == item;
        }
        matches &= op[i].step == known[i].step;
    }
    return matches;
}

#define DEFINE_LOOP(name, suffix, single)                                                          \
    SFX_VECTORISED static void name##suffix(char **args, const npy_intp *dimensions,               \
                                            const npy_intp *steps, void *Py_UNUSED(data))          \
    {                                                                                              \
        const int count = sizeof name##_layouts / sizeof *name##_layouts;                          \
        operand op[MAX_OPERANDS];                                                                  \
        operand known[MAX_OPERANDS];                                                               \
        double shared[MAX_OPERANDS][4];                                                            \
        unpack(op, name##_layouts, count, args, steps, single);                                    \
        if (dimensions[0] > 1 && as_usual(known, op, name##_layouts, count, shared)) {             \
            name(known, dimensions[0]);                                                            \
        } else {                                                                                   \
            name(op, dimensions[0]);                                                               \
        }                                                                                          \
    }

/* Defines NAME_loops, from the function NAME and a `layout` for each of its operands. */
#define DEFINE_LOOPS(name, ...)                                                                    \
    static const layout name##_layouts[] = {__VA_ARGS__};                                          \
    DEFINE_LOOP(name, _float32, true)                                                              \
    DEFINE_LOOP(name, _float64, false)                                                             \
    static PyUFuncGenericFunction name##_loops[] = {name##_float32, name##_float64};
