/*::
export type Uniforms = { [name: string]: number[] };
export type Sender = (name: string, numbers: number[]) => void;
*/

function merged(settings /*: Settings */, changes /*: Partial<Settings> */) /*: Settings */ {
    var both /*: any */ = {};
    [settings, changes].forEach(function (each /*: any */) {
        Object.keys(each).forEach(function (name) { both[name] = each[name]; });
    });
    return both;
}

// Returns a function that takes changes to the tuned settings, and sends the uniforms that differ.
function control(send /*: Sender */) {
    var settings = tuned, sent /*: Uniforms */ = {};
    return function (changes /*: Partial<Settings> */) {
        settings = merged(settings, changes);
        var wanted = uniforms(settings);
        Object.keys(wanted).forEach(function (name) {
            var numbers = wanted[name], before = sent[name];
            if (!before || before[0] !== numbers[0] || before[1] !== numbers[1]) {
                sent[name] = numbers;
                send(name, numbers);
            }
        });
    };
}
