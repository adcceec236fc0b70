// The packages that a project may lack. Their members are C#, and so go on working after Destroy.
using System;
using System.Text.RegularExpressions;

#if LIBTWEEN_UGUI
namespace UnityEngine.UI
{
    public abstract class Graphic : MonoBehaviour
    {
        public virtual Color color { get; set; } = Color.white;
    }

    public class Image : Graphic
    {
        private float fill = 1;

        public float fillAmount { get => fill; set => fill = Math.Clamp(value, 0, 1); }
    }
}
#endif

#if LIBTWEEN_TEXTMESHPRO
namespace TMPro
{
    public class TMP_TextInfo
    {
        public int characterCount;
    }

    public abstract class TMP_Text : UnityEngine.UI.Graphic
    {
        public virtual string text { get; set; }
        public int maxVisibleCharacters { get; set; } = 99999;
        /// <summary>It describes the text as it was last laid out.</summary>
        public TMP_TextInfo textInfo { get; } = new TMP_TextInfo();

        public virtual void ForceMeshUpdate(bool ignoreActiveState = false, bool forceTextReparsing = false) =>
            textInfo.characterCount = Regex.Replace(Live(text) ?? "", "<[^>]*>", "").Length;
    }

    public class TextMeshProUGUI : TMP_Text { }
}
#endif
