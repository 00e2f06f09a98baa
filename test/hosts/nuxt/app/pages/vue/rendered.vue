<script setup>
const { data } = await useFetch('/guide')
useHead({ title: 'Rendered' })
</script>

<template>
  <main>
    <h1>Rendered</h1>
    <p>The guide came as {{ data.startsWith('<!doctype') ? 'HTML' : 'something else' }}.</p>
  </main>
</template>
