/* Runs a script in Lua or, with -DDUKTAPE, in Duktape, on a Cortex-M board of QEMU. Prints its
 * result, and then how often the SysTick timer counted meanwhile. */
#include <stdio.h>
#include <stdlib.h>

#define SYSTICK ((volatile unsigned *)0xe000e010)

#ifdef DUKTAPE
#include "duktape.h"

static const char *run_script(void)
{
    duk_context *context = duk_create_heap_default();
    duk_eval_string(context,
                    "function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }"
                    "var words = [], seen = {};"
                    "for (var i = 0; i < 400; i++) words.push('w' + (i * 7919) % 1009);"
                    "words.sort().forEach(function (w) { seen[w.replace(/[0-4]/g, 'x')] = w; });"
                    "var copy = JSON.parse(JSON.stringify(seen));"
                    "[fib(17), Object.keys(copy).length, words[200]].join(' ')");
    return duk_to_string(context, -1);
}
#else
#include "lauxlib.h"
#include "lualib.h"

static const char *run_script(void)
{
    lua_State *state = luaL_newstate();
    luaL_openlibs(state);
    if (luaL_dostring(state,
                      "local function fib(n) return n < 2 and n or fib(n - 1) + fib(n - 2) end "
                      "local words, seen, count = {}, {}, 0 "
                      "for i = 1, 1000 do words[i] = 'w' .. i * 7919 % 1009 end "
                      "table.sort(words) "
                      "for _, w in ipairs(words) do seen[w:gsub('[0-4]', 'x')] = w end "
                      "for _ in pairs(seen) do count = count + 1 end "
                      "return string.format('%d %d %s', fib(20), count, words[200])"))
        exit(1);
    return lua_tostring(state, -1);
}
#endif

int main(void)
{
    SYSTICK[0] = 0;
    SYSTICK[1] = 0xffffff;
    SYSTICK[2] = 0;
    SYSTICK[0] = 5; /* without interrupts */
    const char *result = run_script();
    const unsigned counts = 0xffffff - SYSTICK[2];
    printf("%s\n%u\n", result, counts);
    exit(0);
}
