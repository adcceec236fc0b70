using System;
using System.Linq;
using System.Reflection;
using System.Threading;
using System.Threading.Tasks;
using TMPro;
using UnityEngine;
using UnityEngine.UI;

namespace LibTween.Tests
{
    /// <summary>What the manual's fragments take for granted. doc-samples.awk adds a method for each.</summary>
    internal sealed partial class Samples : MonoBehaviour
    {
        private readonly CanvasGroup group = new CanvasGroup();
        private readonly RectTransform rect = new RectTransform();
        private readonly Image image = new Image();
        private readonly TMP_Text label = new TextMeshProUGUI { text = "Hello" };
        private readonly TextAsset slide = new TextAsset(System.IO.File.ReadAllText("clips/slide.json"));
        private readonly ClipBindings bindings = new ClipBindings();
        private readonly Material material = new Material();
        private readonly AnimationCurve curve = new AnimationCurve(default, new Keyframe { time = 1, value = 1 });
        private readonly Vector3 end = Vector3.one;
        private readonly Vector3[] points = { new Vector3(1, 2, 0) };
        private readonly CancellationToken token = CancellationToken.None;
        private readonly Action callback = () => { };
        private readonly Tween<float> tween = Tweens.Main.Value(0f, 1f, 1);
        private readonly Tween a = Tweens.Main.Interval(1), b = Tweens.Main.Interval(1);
        private readonly Timeline timeline = Tweens.Main.CreateTimeline();

        public float score;
    }

    /// <summary>Runs the C# in docs/unity.md.</summary>
    internal sealed class ManualTests : UnityFixture
    {
        public void EveryFragmentPlays()
        {
            MethodInfo[] fragments = typeof(Samples).GetMethods().Where(m => m.Name.StartsWith("Line")).ToArray();
            True(fragments.Length > 20);
            foreach (MethodInfo fragment in fragments)
            {
                StartPlaying();
                var task = (Task)fragment.Invoke(new Samples(), null);
                Play(10);
                True(task.Status == TaskStatus.RanToCompletion, $"{fragment.Name}: {task.Exception}");
            }
        }

        public void TheFirstScriptPlays()
        {
            var chest = (MonoBehaviour)Activator.CreateInstance(Named("Chest"));
            Call(chest, "Start");
            Play(10);
            Equal((Vector3.one, 2f), (chest.transform.localScale, chest.transform.position.y));
        }

        public void TheProgramWithNoEngineRuns() =>
            Equal<object>(100f, Named("Game").GetMethod("Run").Invoke(null, null));

        private static Type Named(string name) => typeof(Samples).Assembly.GetTypes().Single(type => type.Name == name);
    }
}
