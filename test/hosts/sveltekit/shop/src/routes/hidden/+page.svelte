<svelte:head><title>Hidden</title></svelte:head>
<nav>NAVIGATION</nav>
<main><h1>Hidden</h1></main>
