using LibTween;
using UnityEngine;

/// <summary>Put this on a cube and press Play. It pops in, spins for a while and flies off to be counted.</summary>
public sealed class Coin : MonoBehaviour
{
    public Vector3 purse = new Vector3(4, 3, 0);
    public Ease flight = Ease.InBack;
    public int score;

    private async void Start()
    {
        _ = transform.TweenLocalScale().From(Vector3.zero, 0).SetSpring(0.4, bounce: 0.4);
        Tween spin = transform.TweenLocalEulerAngles().By(new Vector3(0, 360, 0), 1)
            .SetEase(Ease.Linear)
            .SetLoops(Tween.Forever);

        // A wait resumes however it ends: also when this object is destroyed, or play stops.
        if (await Tweens.Main.Interval(2).SetOwner(this) != FinishReason.Completed) return;
        spin.Kill();

        _ = Tweens.Main.CreateFor(this)
            .Append(transform.TweenPosition().To(purse, 0.6).SetEase(flight))
            .Parallel().ScaleTo(transform, Vector3.zero, 0.2).Trans(EaseFamily.Cubic).EaseWith(EaseMode.In).Delay(0.4)
            .Value(score, score + 100, 0.5, this, static (coin, value) => coin.score = value)
            .OnComplete(this, static coin => Destroy(coin.gameObject));
    }
}
