/* The UV math as NumPy ufuncs, for float32 and float64. Both compute in double precision. */
#include "binding/binding.h"

#include <numpy/ufuncobject.h>

#include "binding/ufunc_docs.h"
#include "uv/moon.h"
#include "uv/view.h"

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

INLINE sfx_point get_point(operand from, npy_intp i)
{
    return (sfx_point){get(from, i, 0), get(from, i, 1)};
}

INLINE void put_point(operand to, npy_intp i, sfx_point point)
{
    put(to, i, 0, point.x);
    put(to, i, 1, point.y);
}

INLINE sfx_view get_view(operand from, npy_intp i)
{
    return (sfx_view){get(from, i, 0), get(from, i, 1), get(from, i, 2), get(from, i, 3)};
}

INLINE void view_rect(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        const sfx_view view =
            sfx_view_rect(get_point(op[0], i), get_point(op[1], i), get(op[2], i, 0));
        put(op[3], i, 0, view.left);
        put(op[3], i, 1, view.bottom);
        put(op[3], i, 2, view.right);
        put(op[3], i, 3, view.top);
    }
}

INLINE void world_to_uv(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        put_point(op[2], i, sfx_world_to_uv(get_point(op[0], i), get_view(op[1], i)));
    }
}

INLINE void uv_to_world(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        put_point(op[2], i, sfx_uv_to_world(get_point(op[0], i), get_view(op[1], i)));
    }
}

INLINE void gas_uniforms(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        const sfx_gas gas =
            sfx_gas_uniforms(get_point(op[0], i), get(op[1], i, 0), get_view(op[2], i));
        put_point(op[3], i, gas.center);
        put(op[4], i, 0, gas.range);
        put(op[5], i, 0, gas.rate);
    }
}

INLINE void in_gas(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        const sfx_gas gas = {get_point(op[1], i), get(op[2], i, 0), get(op[3], i, 0)};
        op[4].data[i * op[4].step] = (char)sfx_in_gas(get_point(op[0], i), gas);
    }
}

INLINE void moon_mask_center(const operand *op, npy_intp count)
{
    double angle = 0; /* it seldom changes, and its sine is most of the work */
    sfx_point direction = {1, 0};
    for (npy_intp i = 0; i < count; i++) {
        if (get(op[2], i, 0) != angle) {
            angle = get(op[2], i, 0);
            direction = sfx_direction(angle);
        }
        put_point(op[3], i, sfx_moon_mask_center(get(op[0], i, 0), get(op[1], i, 0), direction));
    }
}

INLINE void moon_lit_fraction(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        put(op[3], i, 0,
            sfx_moon_lit_fraction(get(op[0], i, 0), get(op[1], i, 0), get(op[2], i, 0)));
    }
}

INLINE void moon_phase_for(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        put(op[3], i, 0, sfx_moon_phase_for(get(op[0], i, 0), get(op[1], i, 0), get(op[2], i, 0)));
    }
}

/* NumPy lists every operand's step, then the core steps of those that are vectors. */
INLINE void unpack(operand *op, const char *kinds, char **args, const npy_intp *steps, bool single)
{
    const int count = (int)strlen(kinds);
    const npy_intp *core_steps = steps + count;
#pragma GCC unroll 6
    for (int i = 0; i < count; i++) {
        op[i] = (operand){args[i], steps[i], kinds[i] == 'v' ? *core_steps++ : 0, single};
    }
}

/* `kinds` has a letter for each operand: 'v' for a vector, 's' for a scalar. */
#define DEFINE_LOOP(name, suffix, kinds, single)                                                   \
    static void name##suffix(char **args, const npy_intp *dimensions, const npy_intp *steps,       \
                             void *Py_UNUSED(data))                                                \
    {                                                                                              \
        operand op[MAX_OPERANDS];                                                                  \
        unpack(op, kinds, args, steps, single);                                                    \
        name(op, dimensions[0]);                                                                   \
    }

#define DEFINE_LOOPS(name, kinds)                                                                  \
    DEFINE_LOOP(name, _float32, kinds, true)                                                       \
    DEFINE_LOOP(name, _float64, kinds, false)                                                      \
    static PyUFuncGenericFunction name##_loops[] = {name##_float32, name##_float64};

DEFINE_LOOPS(view_rect, "vvsv")
DEFINE_LOOPS(world_to_uv, "vvv")
DEFINE_LOOPS(uv_to_world, "vvv")
DEFINE_LOOPS(gas_uniforms, "vsvvss")
DEFINE_LOOPS(in_gas, "vvsss")
DEFINE_LOOPS(moon_mask_center, "sssv")
DEFINE_LOOPS(moon_lit_fraction, "ssss")
DEFINE_LOOPS(moon_phase_for, "ssss")

typedef struct {
    const char *name;
    PyUFuncGenericFunction *loops;
    const char *doc;
    int inputs, outputs;
    const char *signature; /* NULL for a plain ufunc */
    char types[2 * MAX_OPERANDS];
} definition;

#define NAMED(name) #name, name##_loops
#define F NPY_FLOAT
#define D NPY_DOUBLE

/* clang-format off */
static const definition DEFINITIONS[] = {
    {NAMED(view_rect), VIEW_RECT_DOC, 3, 1, "(2),(2),()->(4)", {F, F, F, F, D, D, D, D}},
    {NAMED(world_to_uv), WORLD_TO_UV_DOC, 2, 1, "(2),(4)->(2)", {F, F, F, D, D, D}},
    {NAMED(uv_to_world), UV_TO_WORLD_DOC, 2, 1, "(2),(4)->(2)", {F, F, F, D, D, D}},
    {NAMED(gas_uniforms), GAS_UNIFORMS_DOC, 3, 3, "(2),(),(4)->(2),(),()",
     {F, F, F, F, F, F, D, D, D, D, D, D}},
    {NAMED(in_gas), IN_GAS_DOC, 4, 1, "(2),(2),(),()->()",
     {F, F, F, F, NPY_BOOL, D, D, D, D, NPY_BOOL}},
    {NAMED(moon_mask_center), MOON_MASK_CENTER_DOC, 3, 1, "(),(),()->(2)",
     {F, F, F, F, D, D, D, D}},
    {NAMED(moon_lit_fraction), MOON_LIT_FRACTION_DOC, 3, 1, NULL, {F, F, F, F, D, D, D, D}},
    {NAMED(moon_phase_for), MOON_PHASE_FOR_DOC, 3, 1, NULL, {F, F, F, F, D, D, D, D}},
};
/* clang-format on */

int sfx_add_ufuncs(PyObject *module)
{
    if (PyUFunc_ImportUFuncAPI() < 0) {
        return -1;
    }
    for (size_t i = 0; i < sizeof DEFINITIONS / sizeof *DEFINITIONS; i++) {
        const definition *each = &DEFINITIONS[i];
        PyObject *ufunc = PyUFunc_FromFuncAndDataAndSignature(
            each->loops, NULL, each->types, 2, each->inputs, each->outputs, PyUFunc_None,
            each->name, each->doc, 0, each->signature);
        const int added = PyModule_AddObjectRef(module, each->name, ufunc);
        Py_XDECREF(ufunc);
        if (added < 0) {
            return -1;
        }
    }
    return 0;
}
