using System.Runtime.CompilerServices;

[assembly: InternalsVisibleTo("LibTween.Unity")]
[assembly: InternalsVisibleTo("LibTween.Tests")]
