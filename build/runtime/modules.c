// The parts of CPython that are linked in. These tables stand in for CPython's own config.c and
// frozen.c, so the linker drops every module that they do not name.
#include <Python.h>

// compile_library.py reads the names from these lines.
#define BUILT_IN(MODULE) \
    MODULE(_abc) MODULE(_bisect) MODULE(_codecs) MODULE(_collections) MODULE(_functools) \
    MODULE(_heapq) MODULE(_imp) MODULE(_io) MODULE(_json) MODULE(_operator) MODULE(_page) \
    MODULE(_signal) MODULE(_sre) MODULE(_stat) MODULE(_string) MODULE(_struct) MODULE(_thread) \
    MODULE(_typing) MODULE(_weakref) MODULE(array) MODULE(binascii) MODULE(errno) MODULE(gc) \
    MODULE(itertools) MODULE(math) MODULE(posix) MODULE(time) MODULE(zlib)

#define DECLARE(name) PyObject *PyInit_##name(void);
#define ENTRY(name) {#name, PyInit_##name},
BUILT_IN(DECLARE)
PyObject *PyInit_base(void), *PyMarshal_Init(void), *_PyWarnings_Init(void);

struct _inittab _PyImport_Inittab[] = {
    BUILT_IN(ENTRY)
    {"pygame.base", PyInit_base},
    {"marshal", PyMarshal_Init},
    {"_warnings", _PyWarnings_Init},
    {"builtins", NULL},
    {"sys", NULL},
    {NULL},
};

#include "frozen_modules/importlib._bootstrap.h"
#include "frozen_modules/importlib._bootstrap_external.h"

#define FROZEN(name, code) {name, code, sizeof code, 0}
static const struct _frozen none[] = {{NULL}}, importlib[] = {
    FROZEN("_frozen_importlib", _Py_M__importlib__bootstrap),
    FROZEN("_frozen_importlib_external", _Py_M__importlib__bootstrap_external),
    {NULL},
};
const struct _frozen *_PyImport_FrozenBootstrap = importlib, *_PyImport_FrozenStdlib = none,
                     *_PyImport_FrozenTest = none, *PyImport_FrozenModules = NULL;
static const struct { const char *name, *original; } no_aliases[] = {{NULL}};
const void *_PyImport_FrozenAliases = no_aliases;

// compile() takes source text only; its syntax-tree objects would cost 200 KB.
static void *no_syntax_trees(void) {
    PyErr_SetString(PyExc_NotImplementedError, "this runtime has no ast module");
    return NULL;
}
int __wrap_PyAST_Check(PyObject *object) { return 0; }
void *__wrap_PyAST_mod2obj(void *tree) { return no_syntax_trees(); }
void *__wrap_PyAST_obj2mod(PyObject *tree, void *arena, int mode) { return no_syntax_trees(); }
