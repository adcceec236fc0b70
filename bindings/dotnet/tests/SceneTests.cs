using System.Threading.Tasks;
using UnityEngine;

namespace LibTween.Tests
{
    /// <summary>A small game that uses only what the manual shows.</summary>
    internal sealed class SceneTests : UnityFixture
    {
        private sealed class Arena : MonoBehaviour
        {
            public readonly CanvasGroup menu = new CanvasGroup { alpha = 0 }, label = new CanvasGroup();
            public readonly Camera view = new Camera();
            public readonly RectTransform button = new RectTransform();
            public long gold;
            private Tween opening;

            public void Hover(bool over) =>
                button.TweenLocalScale().To(over ? new Vector3(2, 2, 2) : Vector3.one, 0.1).SetReplace();

            public void Open() => opening = Tweens.Main.CreateTimeline()
                .Append(menu.TweenAlpha().To(1, 0.25))
                .Join(Tweens.Main.SimulationClock.TweenScale().To(0, 0.25))
                .SetUnscaledTime().SetKeep();

            public void Close() => opening.Reverse().SetKeep(false);

            public async Task Attack(Transform enemy)
            {
                if (await enemy.TweenPositionX().To(10, 2).SetEase(Ease.Linear) != FinishReason.Completed) return;
                _ = view.transform.TweenLocalPosition().Shake(Vector3.one, 0.4);
                Tweens.KillOwner(label);
                await Tweens.Main.CreateFor(this)
                    .Append(label.TweenAlpha().FromTo(1, 0, 0.5))
                    .Parallel().Value(gold, gold + 3_000_000_001, 0.5, this, static (arena, sum) => arena.gold = sum)
                    .Call(enemy, static beaten => Destroy(beaten.gameObject));
            }
        }

        private readonly Arena arena = new Arena();

        public void TheFightStopsForTheMenu()
        {
            Task attack = arena.Attack(transform);
            Play(0.5f);
            arena.Open();
            Play(0.5f);
            float stopped = transform.position.x;
            Play(5);
            Equal((1f, stopped), (arena.menu.alpha, transform.position.x));
            arena.Close();
            Play(3);
            Equal((0f, 3_000_000_001), (arena.menu.alpha, arena.gold));
            Equal(Vector3.zero, arena.view.transform.localPosition);
            True(attack.IsCompleted && transform == null);
            Equal(0, Tweens.Main.GetStats().Animations);
        }

        public void AButtonSettlesAfterMuchHovering()
        {
            for (int i = 0; i < 100; i++)
            {
                arena.Hover(i % 2 == 0);
                Play(0.05f);
                Equal(1, Tweens.Main.GetStats().Animations);
            }
            Play(0.1f);
            Equal(Vector3.one, arena.button.localScale);
        }
    }
}
