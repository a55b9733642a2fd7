using Matter.Hosting;
using UnityEngine;

namespace Matter
{
    /// <summary>Draws a simulation into a texture, and shows that on a renderer.</summary>
    [ExecuteAlways, DefaultExecutionOrder(100), AddComponentMenu("Matter/Matter Texture View")]
    public sealed class MatterTextureView : MonoBehaviour
    {
        [Tooltip("With none it shows the one on this object.")]
        public MatterSimManager simulation;
        [Tooltip("With none it uses the one on this object, if there is one.")]
        public Renderer target;
        [Range(1, 16)] public int pixelsPerCell = 2;
        public ViewStyle style = ViewStyle.Shaded;
        public bool crisp;

        private readonly WorldPicture picture = new WorldPicture();
        private Renderer showing;

        /// <summary>Null while there is no simulation. A new one is made when the size changes.</summary>
        public Texture2D Texture { get; private set; }

        private void OnEnable()
        {
            if (simulation == null) simulation = GetComponent<MatterSimManager>();
            if (target == null) target = GetComponent<Renderer>();
        }

        private void OnDisable()
        {
            picture.Dispose();
            DestroyTexture();
        }

        private void LateUpdate()
        {
            if (simulation == null || simulation.Simulation == null)
            {
                DestroyTexture();
            }
            else if (picture.Refresh(simulation.Host, pixelsPerCell, style, crisp))
            {
                if (Texture == null || Texture.width != picture.Width || Texture.height != picture.Height)
                {
                    MakeTexture();
                }
                Texture.filterMode = crisp ? FilterMode.Point : FilterMode.Bilinear;
                Texture.LoadRawTextureData(picture.Pixels);
                Texture.Apply(false);
            }
            ShowOn(Texture == null ? null : target);
        }

        private void MakeTexture()
        {
            DestroyTexture();
            Texture = new Texture2D(picture.Width, picture.Height, TextureFormat.RGBA32, false);
            (Texture.hideFlags, Texture.wrapMode) = (HideFlags.HideAndDontSave, TextureWrapMode.Clamp);
        }

        private void ShowOn(Renderer next)
        {
            if (next == showing) return;
            if (showing != null) showing.SetPropertyBlock(null);
            showing = next;
            if (next == null) return;
            var properties = new MaterialPropertyBlock();
            next.GetPropertyBlock(properties);
            // The main map of the built-in pipeline, and that of URP.
            properties.SetTexture("_MainTex", Texture);
            properties.SetTexture("_BaseMap", Texture);
            next.SetPropertyBlock(properties);
        }

        private void DestroyTexture()
        {
            ShowOn(null);
            if (Texture != null && Application.isPlaying) Destroy(Texture);
            else if (Texture != null) DestroyImmediate(Texture);
            Texture = null;
        }
    }
}
