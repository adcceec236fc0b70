# Turns the C# in some pages into one source file. A block that starts with `using` holds types, and gets a namespace.
# Any other block, and each piece of code in the second column of the DOTween table, becomes a method of Samples.

function method(line, code) {
    methods = methods "public async Task Line" line "() {\n#line " line " \"" FILENAME "\"\n" code "\n}\n"
}

/^```csharp/ { start = FNR + 1; code = ""; next }
/^```/ && start {
    if (code ~ /^using [A-Z]/) print "namespace Manual.Line" NR " {\n#line " start " \"" FILENAME "\"\n" code "}"
    else method(start, code)
    start = 0
}
start { code = code $0 "\n"; next }

/^\| DOTween/ { table = 1; next }
!/^\|/ { table = 0 }
table && split($0, cells, "|") {
    count = split(cells[3], pieces, "`")
    code = ""
    for (i = 2; i < count; i += 2) code = code pieces[i] "; "
    if (code != "") method(FNR, code)
}

END {
    print "#line default\nnamespace LibTween.Tests {"
    print "using System.Collections.Generic;\nusing System.Threading.Tasks;\nusing UnityEngine;"
    # Not every sample awaits, and those in the table drop their handles.
    print "#pragma warning disable CS1998, CS4014\ninternal sealed partial class Samples {\n" methods "} }"
}
