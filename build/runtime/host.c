// Joins Python to the page: the page calls the functions of library/host_module.py, and Python calls
// the functions of `window` through the module _page. Only text crosses, either way.
#include <Python.h>
#include <emscripten.h>

EM_JS_DEPS(host, "$UTF8ToString,$stringToNewUTF8");

EM_JS(int, window_has, (const char *name), {
    return typeof window[UTF8ToString(name)] === "function";
});

// The first letter says what the rest is: Text, None or Error. An exception must be caught here,
// or it would unwind through the interpreter and leave it broken.
EM_JS(char *, window_call, (const char *name, const char *argument), {
    let answer;
    try {
        const value = window[UTF8ToString(name)](UTF8ToString(argument));
        answer = value === undefined || value === null ? "N" : "T" + value;
    } catch (error) {
        answer = "E" + error;
    }
    return stringToNewUTF8(answer);
});

static PyObject *page_has(PyObject *module, PyObject *args) {
    const char *name;
    return PyArg_ParseTuple(args, "s", &name) ? PyBool_FromLong(window_has(name)) : NULL;
}

static PyObject *page_call(PyObject *module, PyObject *args) {
    const char *name, *argument = "";
    if (!PyArg_ParseTuple(args, "s|s", &name, &argument)) return NULL;
    char *answer = window_call(name, argument);
    PyObject *result = *answer == 'N' ? Py_NewRef(Py_None)
                                      : PyUnicode_DecodeUTF8(answer + 1, strlen(answer + 1), "replace");
    if (result && *answer == 'E') {
        PyErr_SetObject(PyExc_RuntimeError, result);
        Py_CLEAR(result);
    }
    free(answer);
    return result;
}

static PyMethodDef page_methods[] = {
    {"has", page_has, METH_VARARGS},
    {"call", page_call, METH_VARARGS},
    {NULL},
};
static PyModuleDef page_module = {PyModuleDef_HEAD_INIT, "_page", NULL, -1, page_methods};
PyMODINIT_FUNC PyInit__page(void) { return PyModule_Create(&page_module); }

static PyObject *host;

// Returns 0, or -1 after printing why Python cannot start.
EMSCRIPTEN_KEEPALIVE int start(void) {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.utf8_mode = 1;
    Py_PreInitialize(&preconfig);
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = config.write_bytecode = config.buffered_stdio = 0;
    config.module_search_paths_set = 1;
    PyConfig_SetString(&config, &config.home, L"/");
    PyWideStringList_Append(&config.module_search_paths, L"/lib");
    PyStatus status = Py_InitializeFromConfig(&config);
    if (PyStatus_Exception(status)) Py_ExitStatusException(status);
    host = PyImport_ImportModule("_host");
    if (!host) PyErr_Print();
    return host ? 0 : -1;
}

// Calls a function of _host. Returns its truth, or -1 after printing the traceback.
EMSCRIPTEN_KEEPALIVE int call(const char *name) {
    PyObject *answer = PyObject_CallMethod(host, name, NULL);
    int truth = answer ? PyObject_IsTrue(answer) : -1;
    if (truth < 0) PyErr_Print();
    Py_XDECREF(answer);
    return truth;
}

EMSCRIPTEN_KEEPALIVE int step(void) { return call("step"); }
