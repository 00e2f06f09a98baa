<urlset>
  <url><loc>/docs/</loc></url>
  <url><loc>/docs/guide/</loc></url>
  <url><loc>/docs/fr/guide/</loc></url>
  <url><loc>/docs/monitoring/</loc></url>
  <url><loc>/docs/fr/monitoring/</loc></url>
</urlset>
