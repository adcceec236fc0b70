using System.Runtime.CompilerServices;
using UnityEngine.Scripting;

// Stripping must keep the start-up hook even in a game that only makes managers of its own.
[assembly: AlwaysLinkAssembly]
[assembly: InternalsVisibleTo("LibTween.Tests")]
