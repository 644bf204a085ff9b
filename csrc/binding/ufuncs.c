/* The UV math as NumPy ufuncs, for float32 and float64. Both compute in double precision. */
#include "binding/binding.h"

#include <fenv.h>
#include <numpy/ufuncobject.h>

#include "binding/ufunc_docs.h"
#include "binding/ufunc_loops.h"
#include "uv/moon.h"
#include "uv/node.h"
#include "uv/view.h"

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

/* Vector code raises flags for lanes that it then discards, and NumPy would warn of them. So they
 * are set here, by libm's rule: invalid if and only if a NaN came from numbers. */
INLINE void with_radii(const operand *op, npy_intp count, double function(double, double, double))
{
    npy_intp invalid = fetestexcept(FE_INVALID); /* NumPy may call a loop many times */
    for (npy_intp i = 0; i < count; i++) {
        const double in[] = {get(op[0], i, 0), get(op[1], i, 0), get(op[2], i, 0)};
        const double out = function(in[0], in[1], in[2]);
        invalid += isnan(out) && !isnan(in[0] + in[1] + in[2]);
        put(op[3], i, 0, out);
    }
    (void)feclearexcept(FE_ALL_EXCEPT);
    if (invalid) {
        (void)feraiseexcept(FE_INVALID);
    }
}

INLINE void moon_lit_fraction(const operand *op, npy_intp count)
{
    with_radii(op, count, sfx_moon_lit_fraction);
}

INLINE void moon_phase_for(const operand *op, npy_intp count)
{
    with_radii(op, count, sfx_moon_phase_for);
}

INLINE void node_transform(const operand *op, npy_intp count)
{
    for (npy_intp i = 0; i < count; i++) {
        const sfx_transform matrix = sfx_node_transform(get_point(op[0], i), get_point(op[1], i),
                                                        get_point(op[2], i), get(op[3], i, 0));
        for (int component = 0; component < 6; component++) {
            put(op[4], i, component, matrix.rows[component / 3][component % 3]);
        }
    }
}

/* For each input and then each output: how many numbers it has, and how it is usually given. */
DEFINE_LOOPS(view_rect, EACH(2), SHARED(2), SHARED(1), EACH(4))
DEFINE_LOOPS(world_to_uv, EACH(2), SHARED(4), EACH(2))
DEFINE_LOOPS(uv_to_world, EACH(2), SHARED(4), EACH(2))
DEFINE_LOOPS(gas_uniforms, EACH(2), EACH(1), SHARED(4), EACH(2), EACH(1), EACH(1))
DEFINE_LOOPS(in_gas, EACH(2), SHARED(2), SHARED(1), SHARED(1), EACH_BOOLEAN)
DEFINE_LOOPS(moon_mask_center, EACH(1), SHARED(1), SHARED(1), EACH(2))
DEFINE_LOOPS(moon_lit_fraction, EACH(1), SHARED(1), SHARED(1), EACH(1))
DEFINE_LOOPS(moon_phase_for, EACH(1), SHARED(1), SHARED(1), EACH(1))
DEFINE_LOOPS(node_transform, EACH(2), SHARED(2), SHARED(2), SHARED(1), EACH(6))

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
    {NAMED(node_transform), NULL, 4, 1, "(2),(2),(2),()->(6)", {F, F, F, F, F, D, D, D, D, D}},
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
