<script setup>
useHead({ title: 'Prerendered' })
</script>

<template>
  <main>
    <h1>Prerendered</h1>
    <p>Written once, by the build.</p>
  </main>
</template>
