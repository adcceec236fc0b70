using System;
using System.IO;
using System.Linq;
using System.Reflection;
using TMPro;
using UnityEditor;
using UnityEngine;
using UnityEngine.Events;
using UnityEngine.UI;
using Object = UnityEngine.Object;

namespace LibTween.Tests
{
    internal sealed class ClipPlayerTests : UnityFixture
    {
        private readonly TextAsset asset = new TextAsset(ClipTests.Text) { name = "slide" };
        private readonly RectTransform rect = new RectTransform();
        private readonly ClipPlayer player;

        public ClipPlayerTests()
        {
            player = rect.gameObject.AddComponent<ClipPlayer>();
            player.clip = asset;
            Inspect();
            (player.slots[0].property, player.slots[1].property) = (SlotProperty.PositionX, SlotProperty.SizeDelta);
        }

        public void ThePlayerBindsWhatTheInspectorShows()
        {
            var ding = new UnityEvent();
            ding.AddListener(() => Hear(rect.position.x));
            player.completed.AddListener(() => Hear(rect.sizeDelta.y));
            player.signals = new[] { new ClipPlayer.Signal { name = "ding", reached = ding } };
            player.parameters = new[] { new ClipPlayer.Parameter { name = "size", value = new Vector4(5, 6, 7, 8) } };
            (player.unscaledTime, timeScale) = (true, 0);
            Inspect();
            Call(player, "OnEnable");
            Frame(2);
            Heard("4 6");
            Equal(2, player.slots.Length);
        }

        public void PlayingAgainDisablingAndDestroyingEndTheInstance()
        {
            foreach (Action end in new Action[]
            {
                player.Play, () => Call(player, "OnDisable"), () => Object.Destroy(player),
            })
            {
                player.Play();
                player.Current.OnFinished(Hear);
                end();
                Frame(0.5f);
            }
            Heard("Killed Killed OwnerGone");
        }

        public void AWrongBindingIsNamedAndTheOldInstancePlaysOn()
        {
            player.Play();
            (rect.gameObject.name, player.slots[0].property) = ("Door", SlotProperty.Volume);
            Equal("Door has nothing with a Volume.", Throws<ArgumentException>(player.Play).Message);
            Frame(0.5f);
            Equal(2, rect.position.x);
        }

        public void EachPropertyIsTheShortcutOfItsName()
        {
            MethodInfo[] shortcuts = typeof(Tweens).Assembly.GetExportedTypes().SelectMany(type => type.GetMethods())
                .Where(method => method.Name.StartsWith("Tween") && method.GetParameters().Length == 2).ToArray();
            foreach (MethodInfo shortcut in shortcuts)
            {
                Type type = shortcut.GetParameters()[0].ParameterType;
                var subject = (Object)Activator.CreateInstance(type.IsAbstract ? typeof(TextMeshProUGUI) : type);
                object typed = shortcut.Invoke(null, new object[] { subject, null });
                object wanted = typed.GetType().GetMethod("op_Implicit").Invoke(null, new[] { typed });
                var property = (SlotProperty)Enum.Parse(typeof(SlotProperty), shortcut.Name.Substring(5));
                Equal(wanted, SlotProperties.Find(subject, property));
                Equal(wanted, SlotProperties.Find((subject as Component)?.gameObject ?? subject, property));
            }
        }

        public void AChosenComponentComesBeforeItsNeighbours()
        {
            Image image = rect.gameObject.AddComponent<Image>();
            CanvasGroup group = rect.gameObject.AddComponent<CanvasGroup>();
            Equal<ClipTarget>(image.TweenAlpha(), SlotProperties.Find(image, SlotProperty.Alpha));
            Equal<ClipTarget>(group.TweenAlpha(), SlotProperties.Find(rect, SlotProperty.Alpha));
        }

        public void EveryReadyClipFitsARectTransform()
        {
            Image image = rect.gameObject.AddComponent<Image>();
            string[] files = Directory.GetFiles("clips", "*.json").Where(path => !path.Contains("schema")).ToArray();
            True(files.Length >= 6);
            foreach (string file in files)
            {
                (player.clip, player.slots) = (new TextAsset(File.ReadAllText(file)), new ClipPlayer.Slot[0]);
                Inspect();
                foreach (ref ClipPlayer.Slot slot in player.slots.AsSpan())
                {
                    slot.property = slot.name switch
                    {
                        "position" => SlotProperty.AnchoredPosition,
                        "scale" => SlotProperty.LocalScaleXY,
                        "alpha" => SlotProperty.Alpha,
                        _ => SlotProperty.Color,
                    };
                }
                image.color = new Color(1, 1, 1, 0.5f);
                var before = (rect.localScale, image.color);
                player.Play();
                Frame(0.05f);
                True(!before.Equals((rect.localScale, image.color)), $"{file} has changed nothing.");
                Play(2);
            }
        }

        public void SavingTheFileReloadsItUnlessItHasAMistake()
        {
            player.Play();
            Frame(0.25f);
            Save("{");
            Save("{");
            True(Debug.Logged.Single().Message.StartsWith("slide: "));
            Debug.Logged.Clear();
            Frame(0.25f);
            Equal(2, rect.position.x);
            Save(ClipTests.Text.Replace("\"goal\": 4", "\"goal\": 8"));
            Frame(0.25f);
            Equal(6, rect.position.x);
        }

        public void AnAssetIsParsedOnceAndFreedWithPlay()
        {
            TweenClip clip = asset.GetClip();
            True(clip == asset.GetClip());
            StopPlaying();
            Throws<ObjectDisposedException>(() => tweens.Play(clip));
        }

        public void ThePlayerMakesNoGarbage()
        {
            player.signals = new[] { new ClipPlayer.Signal { name = "ding", reached = new UnityEvent() } };
            player.parameters = new[] { new ClipPlayer.Parameter { name = "goal" } };
            Equal(0, WarmAllocations(() =>
            {
                player.Play();
                Tweens.Main.Update(2);
            }));
        }

        private void Inspect()
        {
            Call(player, "OnValidate");
            EditorApplication.delayCall();
            EditorApplication.delayCall = null;
        }

        private void Save(string text)
        {
            asset.Contents = text;
            typeof(Tweens).Assembly.GetTypes().Single(type => type.IsSubclassOf(typeof(AssetPostprocessor)))
                .GetMethod("OnPostprocessAllAssets", BindingFlags.Static | BindingFlags.NonPublic)
                .Invoke(null, new object[4]);
        }
    }
}
