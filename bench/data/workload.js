// Puts Underscore to work on jQuery's source, then tries the engine's built-in objects.
var source = read('jquery.js');
function show(value) { print(Duktape.enc('jx', value)); }
function attempt(action) {
    try { show(action()); } catch (error) { print(error.name + ': ' + error.message); }
}

show(typeof new Function(source));
var words = source.slice(0, 30000).match(/[A-Za-z_$][\w$]*/g);
var counts = _.chain(words).countBy().pairs().sortBy(function (pair) { return -pair[1]; }).value();
show(_.first(counts, 40));
show(_.mapObject(_.groupBy(_.uniq(words.slice(0, 900)), 'length'), _.size));
show(_.template('<% _.each(rows, function (r) { %><%- r[0] + "<" %>=<%= r[1] %> <% }) %>')(
    {rows: counts.slice(0, 9)}));
show([_.isEqual(JSON.parse(JSON.stringify(counts)), counts), _.zip(_.range(5), words),
      _.flatten([1, [2, [3, [4]]]]), _.difference(words.slice(0, 30), words.slice(9, 50))]);

// Every built-in method, on operands that suit it and on operands that do not.
// Duktape sorts with random pivots, so a sort that fails does so in various ways.
function operands() {
    return [undefined, null, 2, -1.5, 1e21, '1', 'h\u00e9llo, %41 world', [3, 1, , 2], {a: 1, b: [2]},
            function (a, b) { return a < b ? -1 : 1; }, /(l+)(o)?|\d/gi, new Date(86400123),
            new Uint8Array([1, 2, 3, 250, 5, 6, 7, 8]), new DataView(new ArrayBuffer(16)),
            new Buffer('0123456789'), new Proxy({p: 1}, {has: function () { return true; }})];
}
var holders = [Object, Object.prototype, Array, Array.prototype, String, String.prototype,
               Number.prototype, Boolean.prototype, RegExp.prototype, Date, Date.prototype, Math, JSON,
               Reflect, CBOR, Function.prototype, Error.prototype, Buffer, Buffer.prototype,
               DataView.prototype, Object.getPrototypeOf(Uint8Array.prototype),
               _.pick(this, 'parseInt', 'parseFloat', 'escape', 'unescape', 'encodeURI',
                      'decodeURIComponent', 'isNaN', 'eval', 'RegExp', 'Float32Array', 'Symbol')];
holders.forEach(function (holder) {
    Object.getOwnPropertyNames(holder).forEach(function (name, n) {
        var method = Object.getOwnPropertyDescriptor(holder, name).value;
        if (typeof method !== 'function' || /^(random|now|sort|constructor|repeat)$/.test(name))
            return;
        for (var i = 0; i < 16; i++)
            attempt(function () {
                var values = operands();
                return method.call(values[i], values[(i * 7 + n) % 16], values[(i * 3 + 2) % 16]);
            });
    });
});

var thread = new Duktape.Thread(function (x) {
    for (;;) try { x = Duktape.Thread.yield(x * 2); } finally { x += 1; }
});
show([Duktape.Thread.resume(thread, 1), Duktape.Thread.resume(thread, 5)]);
['a b', '/(/', 'x: x: 1', '"use strict"; with (a) {}', 'null.x', 'switch (3) { case 3: 1 << 33 }',
 'var o = {get x() { return 1; }}; for (var k in o) delete o[k]; o', '(function f() { f(); })()'
].forEach(function (text) { attempt(function () { return eval(text); }); });
show([Duktape.enc('base64', 'bytes'), Duktape.dec('hex', '00ff'),
      new TextDecoder().decode(new TextEncoder().encode('\u20ac'))]);
Duktape.gc();
print('done');
